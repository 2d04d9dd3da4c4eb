"""From light to eight-bit pixels: what a lens, a sensor and a file format do to a scene."""

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, log_uniform, noise


def develop(light: Array, gain: float | tuple[float, float, float] = 1.0, blur_px: float = 0.7) -> Array:
    """A good camera's picture. A gain for each channel tints it."""
    exposed = cv2.transform(cv2.GaussianBlur(light, (0, 0), blur_px), np.diag(np.ones(3) * gain))
    return cv2.convertScaleAbs(cv2.pow(np.maximum(exposed, 1e-6), 1 / 2.2), alpha=255)


def add_grain(picture: Array, rng: Rng, spread: float = 2.0) -> Array:
    """Sensor noise. One small tile is repeated, since fresh noise would cost more than the scene."""
    height, width = picture.shape[:2]
    tile = (rng.standard_normal((97, 97, 3), np.float32) * spread).round().astype(np.int16)
    grain = np.tile(tile, (height // 97 + 1, width // 97 + 1, 1))[:height, :width]
    return cv2.add(picture, grain, dtype=cv2.CV_8U)


def snapshot(light: Array, rng: Rng, side: int, die_px: float) -> Array:
    """Anybody's picture, good or poor, reduced to `side` pixels, in which a die is `die_px` wide."""
    light = cv2.resize(light, (side, side), interpolation=cv2.INTER_AREA)
    light = _unevenly_lit(light, rng, die_px)
    if rng.random() < 0.25:
        light += cv2.blur(light, (int(die_px * rng.uniform(0.15, 0.8)) | 1,) * 2) * rng.uniform(0.05, 0.6)
    if rng.random() < 0.1:
        light = cv2.filter2D(light, -1, _shake(rng, die_px * rng.uniform(0.05, 0.2)))
    bright = float(np.percentile(light[::4, ::4].max(2), rng.uniform(90, 99.8)))
    exposure = log_uniform(rng, 0.4, 1.5) if rng.random() < 0.8 else log_uniform(rng, 0.07, 3.0)
    blue, green, red = exposure / max(bright, 0.06) * np.exp(rng.normal(0, (0.2, 0.04, 0.15)))
    softness = rng.uniform(0.03, 0.07) if rng.random() < 0.18 else rng.uniform(0.005, 0.025)
    picture = _graded(develop(light, (blue, green, red), die_px * softness), rng)
    if rng.random() < 0.14:
        picture = _overdone(picture, rng)
    if rng.random() < 0.2:
        small = max(int(side * rng.uniform(13, 26) / die_px), 16)
        picture = cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA)
    picture = add_grain(picture, rng, log_uniform(rng, 0.5, 7))
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.2), -amount, 0)
    if rng.random() < 0.5:
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return cv2.resize(picture, (side, side))


def good_snapshot(light: Array, rng: Rng, side: int, die_px: float) -> Array:
    """The same from a steady camera that is in focus and well exposed."""
    light = _unevenly_lit(cv2.resize(light, (side, side), interpolation=cv2.INTER_AREA), rng, die_px)
    exposure = log_uniform(rng, 0.5, 1.15) / max(float(np.percentile(light[::4, ::4].max(2), 98)), 0.06)
    blue, green, red = exposure * np.exp(rng.normal(0, (0.15, 0.03, 0.12)))
    picture = _graded(develop(light, (blue, green, red), rng.uniform(0.2, 0.6)), rng)
    return add_grain(picture, rng, log_uniform(rng, 0.4, 3))


def _unevenly_lit(light: Array, rng: Rng, die_px: float) -> Array:
    side = len(light)
    shade = np.exp(noise(rng, side, side, side * rng.uniform(0.4, 1)) * rng.uniform(0, 0.45))
    if rng.random() < 0.3:
        edge = noise(rng, side, side, die_px * rng.uniform(1.5, 6)) * log_uniform(rng, 2, 25)
        shade *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.3, 0.8)
    return light * cv2.merge([shade] * 3)


def _shake(rng: Rng, length_px: float) -> Array:
    kernel, bearing = np.zeros((11, 11), np.float32), rng.uniform(0, np.pi)
    dx, dy = round(np.cos(bearing) * length_px / 2), round(np.sin(bearing) * length_px / 2)
    cv2.line(kernel, (5 - dx, 5 - dy), (5 + dx, 5 + dy), 1.0)
    shaken: Array = kernel / kernel.sum()
    return shaken


def _overdone(picture: Array, rng: Rng) -> Array:
    """Contrast pushed until a die is a flat patch of colour, or evened out until every swirl in it shouts."""
    if rng.random() < 0.5:
        gain, saturation = rng.uniform(1.3, 2.4), rng.uniform(1, 1.8)
        vivid = (np.eye(3) * saturation + (1 - saturation) / 3) * gain
        return cv2.transform(picture, np.column_stack([vivid, np.full(3, (1 - gain) * rng.uniform(30, 120))]))
    evener = cv2.createCLAHE(rng.uniform(1.5, 5), (int(rng.integers(1, 4)),) * 2)
    light, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    return cv2.cvtColor(cv2.merge([evener.apply(light), *colour]), cv2.COLOR_YCrCb2BGR)


def _graded(picture: Array, rng: Rng) -> Array:
    """A camera maker's taste in contrast and saturation."""
    level = np.linspace(0, 1, 256) ** log_uniform(rng, 0.8, 1.45)
    level += (level * level * (3 - 2 * level) - level) * rng.uniform(0, 0.9)
    black = rng.uniform(0, 0.2) * (rng.random() < 0.3)
    picture = cv2.LUT(picture, ((black + level * (1 - black)) * 255).astype(np.uint8))
    saturation = rng.uniform(0.7, 1.3)
    return cv2.transform(picture, np.eye(3) * saturation + np.array([0.11, 0.59, 0.3]) * (1 - saturation))
