"""The scene renderer and the training of the nets. Not installed."""
