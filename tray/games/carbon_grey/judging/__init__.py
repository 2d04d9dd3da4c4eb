"""What every kind of roll in Carbon Grey goes through, from its pool to its consequences."""
