"""From the opinions to a verdict: which things are dice, and which dice are sure."""
