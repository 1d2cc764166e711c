"""Files to take away: predictions, spreadsheets and the script."""
