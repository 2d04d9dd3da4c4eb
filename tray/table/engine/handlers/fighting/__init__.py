"""The commands of the fight screen."""
