"""The Compare page."""

from corefviz.ui.workbench.page import draw

draw("Compare")
