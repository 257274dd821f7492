"""Plantão's contract: a job drawn for one student, and the day that puts their contract to work.

`jobs` draws what the boss wants, `notes` words it, `terms` reads what the student wrote, `trials`
stages requests and incidents, and `replay` takes those through the lessons' controller.
"""
