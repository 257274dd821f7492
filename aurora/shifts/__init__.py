"""Plantão: cases generated from the workplaces, and judged by the lessons' controller."""
