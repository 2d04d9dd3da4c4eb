"""The campaign's record: history, recap, fairness, and files that leave or enter the tray."""
