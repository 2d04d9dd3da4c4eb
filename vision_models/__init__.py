"""The nets, installed as tray.models."""
