"""The gradebook: a term's facts, kept in nbgrader's database beside its own tables."""
