"""Arrays in, arrays out: the loss, gradient descent and Newton's method."""
