"""Throws in which the Wild Die is only a number."""
