"""The Evaluate page."""

from corefviz.ui.studies.evaluate import draw

draw()
