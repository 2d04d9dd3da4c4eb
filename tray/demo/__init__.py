"""The demo: a rendered recording, a sample party, and a stand-in for the GM."""
