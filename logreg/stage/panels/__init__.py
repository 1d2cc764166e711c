"""The panels that several screens show. Each file holds one panel's words, axes and blocks."""
