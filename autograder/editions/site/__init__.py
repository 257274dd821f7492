"""The static edition: the lessons as pages, and a Python for the browser, for any web host."""
