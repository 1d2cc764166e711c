"""What can be taken away: predictions, a script and a report."""
