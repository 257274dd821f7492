"""The answer cell, and the reading of a cell's calls to the course."""
