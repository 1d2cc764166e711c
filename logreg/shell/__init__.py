"""What surrounds every page: the menu, the sidebar, saving and the launch."""
