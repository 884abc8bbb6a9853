"""brat's standoff format: a text, and an .ann file of character offsets into it."""
