"""The Tune page."""

from corefviz.ui.studies.tune import draw

draw()
