"""Each game's sheets, labels and kinds of roll, which fit its rules to the table."""
