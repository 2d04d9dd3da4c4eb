"""Carbon at the table. `game.py` hands it over."""
