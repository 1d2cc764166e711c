"""Model: what did it learn, and what about new cases?"""
