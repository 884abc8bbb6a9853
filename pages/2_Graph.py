"""The Graph page."""

from corefviz.ui.studies.graph import draw

draw()
