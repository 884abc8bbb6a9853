"""The dialogs that the header opens."""
