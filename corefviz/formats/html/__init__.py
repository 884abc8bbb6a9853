"""A self-contained page to send to a colleague."""
