"""Public rolls as messages in a Discord channel."""
