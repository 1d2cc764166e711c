"""Decide: where should the threshold go, and what is it worth?"""
