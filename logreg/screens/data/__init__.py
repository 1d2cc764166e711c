"""Data: what was read, and what goes into the model?"""
