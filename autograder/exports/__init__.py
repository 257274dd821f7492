"""What leaves the course: files for an LMS, the school office and the students."""
