"""Pages that leave the app, made of the screens' panels."""
