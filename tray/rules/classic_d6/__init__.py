"""Classic D6: OpenD6, the second edition of Star Wars, and Mini Six. None of these names is public."""
