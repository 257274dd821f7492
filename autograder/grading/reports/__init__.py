"""What grading produces for people: feedback, the class report, the review and the exports."""
