"""The teacher's desk: all that changes a term. The commands and the panel both call this."""
