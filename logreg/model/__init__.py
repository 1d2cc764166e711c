"""Joins data and numerics: training, solving, and the fitted Model."""
