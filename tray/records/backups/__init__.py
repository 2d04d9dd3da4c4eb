"""Backups, restores, and the copies that the tray keeps by itself."""
