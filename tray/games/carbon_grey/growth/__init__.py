"""How Carbon Grey's characters are built, what each session grants them, and how they advance."""
