"""Reads stat blocks as OpenD6, Star Wars and Mini Six print them."""
