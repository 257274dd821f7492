"""What happened in a term, as plain data. The gradebook stores these, and nothing else counts."""
