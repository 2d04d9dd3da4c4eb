"""Wild Tray: reads real thrown dice and resolves them by the rules of Carbon Grey, Carbon or Classic D6."""
