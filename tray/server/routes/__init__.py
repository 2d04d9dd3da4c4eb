"""The API's routes, by subject. Each parses, calls and answers, and holds no rule."""
