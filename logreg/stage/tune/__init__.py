"""The Tune page's panels."""
