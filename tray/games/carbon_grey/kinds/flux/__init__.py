"""Flux powers, and the surges and corruption that they bring."""
