"""The cheap half of the pipeline, for the camera's thread: hands, movement and rest in the small stream."""
