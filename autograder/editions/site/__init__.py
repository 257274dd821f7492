"""The static edition: JupyterLite, a Python runtime and the course, for any web host."""
