"""The answer cell, and the calls that the course's notebooks make."""
