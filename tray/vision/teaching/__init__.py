"""Faces that the nets cannot read, learnt from the players: logos, numerals and odd pips."""
