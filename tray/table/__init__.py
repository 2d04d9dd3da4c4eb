"""The game in progress: commands become journal entries, entries change state, one gate shows it."""
