"""Timings and accuracy figures. `python -m benchmarks CORPORA` prints them all."""
