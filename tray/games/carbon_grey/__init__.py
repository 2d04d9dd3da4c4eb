"""Carbon Grey at the table. `game.py` hands it over."""
