"""One module a part. Its docstring is the heading, and its `measure()` yields a `Result` for each case."""
