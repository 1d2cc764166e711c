"""What a run or a model means: evaluation, boundaries, verdicts and effects."""
