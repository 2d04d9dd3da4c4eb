"""From a command to its changes: each works on a draft, and settling adds what the rules make of it."""
