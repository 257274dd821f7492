"""A public module path, kept for the configuration files that name it."""
