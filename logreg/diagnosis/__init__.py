"""The verdict on a run and its sentence, its cures, and the sweep of settings."""
