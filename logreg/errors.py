"""The one error that bad input raises."""


class InputError(ValueError):
    """A file, column or setting cannot be used. The text names the cause and the way out."""
