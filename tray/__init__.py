"""Wild Tray: reads real thrown dice and resolves them by the rules of Carbon Grey or Carbon."""
