"""Learn: the lessons, and two views inside the visitor's own run."""
