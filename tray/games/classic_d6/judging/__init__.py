"""From a roll to its verdict. `kinds.py` picks the judge."""
