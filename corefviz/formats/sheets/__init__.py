"""CSV tables for a spreadsheet."""
