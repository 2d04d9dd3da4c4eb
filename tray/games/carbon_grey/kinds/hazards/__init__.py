"""Dangers that are nobody's attack."""
