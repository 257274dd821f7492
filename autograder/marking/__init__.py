"""Marking: one pure function from the facts and the course to each person's standing."""
