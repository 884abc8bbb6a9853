"""The Library page."""

from corefviz.ui.library import draw

draw()
