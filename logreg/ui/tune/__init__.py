"""The Tune page's part of the app."""
