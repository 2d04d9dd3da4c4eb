"""The commands that read dice from pictures, videos and the camera, with no game."""
