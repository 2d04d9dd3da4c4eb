"""A fight: who has acted, what it remembers, and what it does without a tap."""
