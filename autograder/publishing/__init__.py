"""From `source/` to the two generated editions, and to a teacher's own course folder."""
