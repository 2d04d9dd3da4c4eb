"""Frames in: a Pi camera, a USB webcam or a recording, behind one interface."""
