"""Fit the free-text model from labelled answers. See docs/text-grading.md."""
