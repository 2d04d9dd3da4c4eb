"""Fits each game's rules to the table: its sheets, its labels and its kinds of roll."""
