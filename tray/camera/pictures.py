"""Shrinking and compressing a camera's pictures."""

import cv2

from tray.vision.reading import Picture

READABLE_QUALITY = 92
"""The JPEG quality of a picture whose dice will be read again."""


def as_jpeg(picture: Picture, quality: int = 80) -> bytes:
    """The default quality is enough for a person to look at."""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def no_wider_than(picture: Picture, width: int) -> Picture:
    """Keeps the picture's shape, and never enlarges it."""
    scale = min(1.0, width / picture.shape[1])
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
