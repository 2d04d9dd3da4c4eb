"""Faces that the nets cannot read, learnt from the players: logos, and odd pips or numerals."""
