"""Frames over time in, Throws out. No I/O, and no clock of its own."""
