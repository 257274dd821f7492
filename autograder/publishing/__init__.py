"""Turning a source notebook into an edition. `nbgrader_config.py` files name this package."""
