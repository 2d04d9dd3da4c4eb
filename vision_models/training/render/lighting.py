"""Lamps, and the room that shiny things mirror."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, noise, sample

_SKY = 96


@dataclass(frozen=True)
class Lamp:
    """Angles are in radians: `slant` from overhead, `spread` from the lamp's centre to its rim."""

    bearing: float
    slant: float
    power: float
    spread: float = 0.25
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)

    @cached_property
    def direction(self) -> Array:
        """Towards the lamp."""
        out = np.sin(self.slant)
        return np.array([out * np.cos(self.bearing), out * np.sin(self.bearing), np.cos(self.slant)], "f")

    @cached_property
    def colour(self) -> Array:
        """Its tint at its power."""
        return np.array(self.tint, np.float32) * np.float32(self.power)


@dataclass(frozen=True)
class Lighting:
    """`room` is the brightness of the surroundings in a mirror, mapped as by `_on_sky`; None is even."""

    ambient: float
    lamps: tuple[Lamp, ...]
    room: Array | None = None

    @cached_property
    def on_floor(self) -> Array:
        """The light that falls on open floor."""
        light: Array = np.full(3, self.ambient, np.float32)
        for lamp in self.lamps:
            light += lamp.colour * lamp.direction[2]
        return light

    def on_surface(self, normals: Array, openness: Array) -> Array:
        """The light that falls on surfaces which see only a share, `openness`, of the room."""
        light: Array = np.tile(self.ambient * (0.7 + 0.3 * normals[2]) * openness, (3, 1))
        for lamp in self.lamps:
            # Plastic scatters a little light round into the shade.
            light += lamp.colour[:, None] * (np.maximum(lamp.direction @ normals + 0.08, 0) / 1.08)
        return light

    def mirrored(self, directions: Array, *, matt: bool) -> Array:
        """The brightness that a surface mirrors from each direction."""
        return sample(self._matt_sky if matt else self._sky, *_on_sky(directions))

    @cached_property
    def _sky(self) -> Array:
        sky = np.full((_SKY, _SKY), self.ambient, np.float32) * (1 if self.room is None else self.room)
        for lamp in self.lamps:
            disc = np.zeros_like(sky)
            x, y = _on_sky(lamp.direction)
            cv2.circle(disc, (int(x), int(y)), max(1, round(lamp.spread * _SKY / 4)), 1.0, -1)
            sky += disc * (lamp.power / lamp.spread**2)
        return cv2.GaussianBlur(sky, (0, 0), 0.8)

    @cached_property
    def _matt_sky(self) -> Array:
        return cv2.GaussianBlur(self._sky, (0, 0), 6)


def _on_sky(directions: Array) -> Array:
    """Directions as pixels of an equal-area map, with overhead at its centre."""
    pixels: Array = (directions[:2] / np.sqrt(np.maximum(2 + 2 * directions[2], 1e-4)) + 1) * (_SKY / 2)
    return pixels


def random_lighting(rng: Rng) -> Lighting:
    """A room with up to three lamps."""
    lamps = tuple(
        Lamp(
            bearing=rng.uniform(0, 2 * np.pi),
            slant=rng.uniform(0, 1.25),
            power=log_uniform(rng, 0.15, 1.2),
            spread=log_uniform(rng, 0.08, 0.6),
            tint=(rng.uniform(0.75, 1.2), 1.0, rng.uniform(0.85, 1.2)),
        )
        for _ in range(rng.choice(4, p=[0.12, 0.5, 0.28, 0.1]))
    )
    room = np.exp(noise(rng, _SKY, _SKY, rng.uniform(6, 25)) * rng.uniform(0.2, 1.0))
    if rng.random() < 0.4:
        # Strip lights and light boxes draw bright lines round every edge and pip.
        ring, centre = np.zeros_like(room), (_SKY // 2, _SKY // 2)
        radius, start = int(rng.integers(10, 30)), rng.uniform(0, 360)
        sweep, width = rng.uniform(90, 500), int(rng.integers(3, 9))
        cv2.ellipse(ring, centre, (radius, radius), 0, start, start + sweep, 1.0, width)
        room = room * (0.4 + ring * log_uniform(rng, 5, 40))
    return Lighting(log_uniform(rng, 0.12, 1.0), lamps, room)
