"""Classic D6 at the table: OpenD6, Star Wars and Mini Six. `game.py` hands it over."""
