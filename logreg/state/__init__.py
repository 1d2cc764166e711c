"""One visitor's work as a value, with its history, its address and its jobs."""
