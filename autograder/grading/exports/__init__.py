"""Grades and feedback in the files that an LMS or a spreadsheet takes."""
