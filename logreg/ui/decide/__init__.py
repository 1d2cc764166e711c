"""The Decide page: where the threshold should go, and what it will cost."""
