"""The Graph, Tune and Evaluate pages."""
