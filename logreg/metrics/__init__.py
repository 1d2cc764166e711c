"""How well a model does, and what acting on it is worth."""
