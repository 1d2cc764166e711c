"""Playground: what happens while it learns?"""
