"""The component behind Compare and Annotate: the actions that it sends, and the views that it is sent."""
