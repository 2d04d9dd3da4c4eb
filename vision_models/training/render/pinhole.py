"""The camera's geometry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision_models.training.render.arrays import Array, turn, unit


@dataclass(frozen=True)
class Pinhole:
    """Looks at the origin from `distance_mm`, `tilt` radians off vertical. `stretch` widens the pixels."""

    width: int
    height: int
    focal_px: float
    distance_mm: float
    tilt: float = 0.0
    roll: float = 0.0
    stretch: float = 1.0

    @cached_property
    def _axes(self) -> Array:
        """Columns: the picture's right, its down, and the line of sight."""
        axes: Array = turn((1, 0, 0), self.tilt) @ np.diag([1.0, -1, -1]) @ turn((0, 0, 1), self.roll)
        return axes

    @cached_property
    def position(self) -> Array:
        """Of the lens, in millimetres."""
        return -self._axes[:, 2] * self.distance_mm

    @cached_property
    def _lens(self) -> Array:
        return np.array(
            [
                [self.focal_px * self.stretch, 0, (self.width - 1) / 2],
                [0, self.focal_px, (self.height - 1) / 2],
                [0, 0, 1],
            ]
        )

    @cached_property
    def _pixel_to_ray(self) -> Array:
        matrix: Array = self._axes @ np.linalg.inv(self._lens)
        return matrix.astype(np.float32)

    def project(self, points: Array) -> Array:
        """Rows of x, y, z as rows of pixel x, y."""
        seen = (points - self.position) @ self._axes @ self._lens.T
        pixels: Array = seen[..., :2] / np.maximum(seen[..., 2:], 1.0)
        return pixels

    def rays(self, rows: slice, columns: slice) -> Array:
        """The direction through each pixel of a window, one column a pixel."""
        pixels = np.ones((3, rows.stop - rows.start, columns.stop - columns.start), np.float32)
        pixels[0] = np.arange(columns.start, columns.stop)
        pixels[1] = np.arange(rows.start, rows.stop)[:, None]
        return unit(self._pixel_to_ray @ pixels.reshape(3, -1))

    def window(self, pixels: Array, margin: int) -> tuple[slice, slice] | None:
        """The rows and columns around some pixels, or None if they lie outside the picture."""
        left, top = np.maximum(pixels.min(0) - margin, 0).astype(int)
        right, bottom = np.minimum(pixels.max(0) + margin + 1, (self.width, self.height)).astype(int)
        return (slice(top, bottom), slice(left, right)) if right > left and bottom > top else None
