"""Figures of chains and of results, as plain functions that return Plotly figures."""
