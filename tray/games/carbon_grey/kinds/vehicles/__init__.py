"""The rolls that only vehicles have."""
