"""What a teacher sets: the rules of assessment, the tasks, and what is worth points."""
