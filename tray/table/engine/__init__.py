"""Turns a command into changes. Its handler works on a draft, and settling adds what the rules say."""
