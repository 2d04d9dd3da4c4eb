"""Carbon Grey's sheets: as the rules read them, as people fill them in, and as their cards show them."""
