"""Tune: which settings work on this data, and why?"""
