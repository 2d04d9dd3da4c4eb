"""The page and the HTTP API: Flask on waitress."""
