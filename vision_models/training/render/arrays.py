"""Array helpers that the whole renderer shares."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator

_ROW = 512


def paint(hex_colour: str) -> Array:
    """A colour such as "#c01818" as linear blue, green, red."""
    return (np.array(list(bytes.fromhex(hex_colour[1:]))[::-1], np.float32) / 255) ** 2.2


def unit(vectors: Array) -> Array:
    """Each column, scaled to length 1."""
    scaled: Array = vectors / (np.sqrt((vectors * vectors).sum(0)) + 1e-9)
    return scaled


def turn(axis: tuple[float, float, float] | Array, radians: float) -> Array:
    """The matrix of a rotation about an axis."""
    return cv2.Rodrigues(unit(np.array(axis, float)) * radians)[0]


def sample(texture: Array, x: Array, y: Array) -> Array:
    """A texture's values at many points, one row a channel."""
    # remap takes no row longer than 32,767, so the points are folded into a block.
    block = np.zeros((2, -(-len(x) // _ROW), _ROW), np.float32)
    block.reshape(2, -1)[:, : len(x)] = x, y
    values = cv2.remap(texture, block[0], block[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.ascontiguousarray(values.reshape(block[0].size, -1)[: len(x)].T)


def noise(rng: Rng, height: int, width: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels high and `stretch` times as wide."""
    cells = (int(height / grain) + 2, int(width / (grain * stretch)) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    smooth: Array = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    return smooth


def mix(under: Array, over: Array, share: Array) -> Array:
    """Two colours or pictures, blended by a one-channel picture."""
    layers = [under[..., n] + (over[..., n] - under[..., n]) * share for n in range(3)]
    mixed: Array = cv2.merge([layer.astype(np.float32, copy=False) for layer in layers])
    return mixed


def log_uniform(rng: Rng, low: float, high: float) -> float:
    """A random value, as likely in one doubling as in another."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))
