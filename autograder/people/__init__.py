"""People: who sent which attempts. It follows from the facts alone, in whatever order they came."""
