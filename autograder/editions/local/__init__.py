"""A student's own copy of the course: its folder, its start page and its Jupyter server."""
