"""Classic D6's sheets: how the rules read them, how they are typed, and what they show."""
