"""The scenes of the Learn page."""
