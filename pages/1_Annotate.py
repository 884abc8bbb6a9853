"""The Annotate page."""

from corefviz.ui.workbench.page import draw

draw("Annotate")
