"""The running tray: the thread that owns the camera, the one that reads, and the stored set-up."""
