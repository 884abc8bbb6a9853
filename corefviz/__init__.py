"""Inspect, explain and correct coreference in stories."""
