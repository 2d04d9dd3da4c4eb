"""What is painted on and pressed into a body's faces."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, mix

TILE = 64
_AXIS = (np.arange(TILE, dtype=np.float32) + 0.5) * 2 / TILE - 1
_X, _Y = np.meshgrid(_AXIS, _AXIS)


@dataclass(frozen=True)
class Skin:
    """Square tiles side by side, one a face (repeated if there are too few), each `2 * reach_mm` wide.

    `colour` has a fourth channel, the share of ink. `slope` tips the surface along the face's two axes.
    `gloss` is the share of light mirrored head-on, and `clarity` the share that passes through.
    """

    colour: Array
    slope: Array
    reach_mm: float
    gloss: float = 0.04
    matt: bool = False
    clarity: float = 0.0


@dataclass(frozen=True)
class Pips:
    """A pip pattern, in halves of the die's edge."""

    radius: float = 0.19
    spacing: float = 0.5
    one_radius: float = 0.19
    four_spacing: float = 0.5
    six_across: float = 0.48
    six_along: float = 0.53
    two: tuple[float, float] = (0.5, 0.5)
    hollow: float = 0.0

    def centres(self, face: int) -> list[tuple[float, float]]:
        """Of the pips on one face."""
        far, near = self.spacing, self.four_spacing
        return {
            1: [(0.0, 0.0)],
            2: [self.two, (-self.two[0], -self.two[1])],
            3: [(-far, far), (0.0, 0.0), (far, -far)],
            4: [(x, y) for x in (-near, near) for y in (-near, near)],
            5: [(0.0, 0.0)] + [(x, y) for x in (-far, far) for y in (-far, far)],
            6: [(x * self.six_across, y * self.six_along) for x in (-1, 1) for y in (-1, 0, 1)],
        }[face]

    def distances(self) -> Array:
        """For all six tiles, the squared distance to the nearest pip's centre, in pip radii."""
        tiles = []
        for face in range(1, 7):
            x, y = np.array(self.centres(face), np.float32).T[:, :, None, None]
            radius = self.one_radius if face == 1 else self.radius
            tiles.append(((_AXIS - x) ** 2 + (_AXIS[:, None] - y) ** 2).min(0) / radius**2)
        return np.hstack(tiles)

    def ink_and_hollows(self) -> tuple[Array, Array]:
        """For all six tiles, the share of ink and the depth of the pips."""
        squared = self.distances()
        distance, sharpness = np.sqrt(squared), self.radius * TILE / 2
        ink = np.clip((1 - distance) * sharpness + 0.5, 0, 1)
        if self.hollow:
            ink *= np.clip((distance - self.hollow) * sharpness + 0.5, 0, 1)
        return ink, np.maximum(1 - squared, 0) * (sharpness / 2)


def panel(radius: float, squareness: float) -> Array:
    """A disc or rounded square in the middle of each of six tiles."""
    distance = (np.abs(_X) ** squareness + np.abs(_Y) ** squareness) ** (1 / squareness)
    return np.tile(np.clip((radius - distance) * TILE / 2, 0, 1), 6)


def press(body: Array, ink_colour: Array, ink: Array, hollows: Array, lip: float) -> tuple[Array, Array]:
    """A Skin's colour and slope, from ink on a body and the depth of its hollows in pixels."""
    colour = cv2.merge([mix(body, ink_colour, ink), ink.astype(np.float32)])
    depth = cv2.GaussianBlur(hollows.astype(np.float32), (0, 0), lip)
    slopes = [cv2.Sobel(depth, -1, dx, 1 - dx, ksize=1, scale=0.5) for dx in (1, 0)]
    return colour, cv2.merge(slopes)


def plain_skin(colour: Array, *, gloss: float = 0.02, matt: bool = True) -> Skin:
    """One colour, with nothing on it."""
    tile = np.zeros((TILE, TILE, 4), np.float32)
    tile[..., :3] = colour
    return Skin(tile, np.zeros((TILE, TILE, 2), np.float32), 1.0, gloss, matt)
