"""The teacher's panel: pages over the desk, with no grading logic of their own."""
