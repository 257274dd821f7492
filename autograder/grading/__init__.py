"""The teacher's side: intake, people, scores, gradebook, reports and exports."""
