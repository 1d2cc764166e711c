"""The sums behind the Learn page."""
