"""One folder for each page. No screen imports another."""
