"""Irwin, Komachi and Matsumoto's (2011) cluster ranker, with narrative schemas."""

from corefviz.scorers.cluster.ranker import WEIGHTS, load

__all__ = ["WEIGHTS", "load"]
