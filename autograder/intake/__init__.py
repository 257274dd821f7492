"""Intake: from whatever a teacher received to facts. It only reads."""
