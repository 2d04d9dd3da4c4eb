"""The rolls of a fight."""
