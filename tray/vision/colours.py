"""Measuring the colour of each die and of the floor under it, and giving colours everyday names."""

import colorsys
from collections.abc import Sequence

import numpy as np

from tray.errors import TrayError
from tray.vision.crops import Pose
from tray.vision.opinions import classes
from tray.vision.opinions.pips import median
from tray.vision.reading import Look, Picture
from tray.vision.verdicts.sorting import Opinions

GAMMA = 2.2
COLOURS = ("white", "grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")

_OTHER_WORDS = {
    "gray": "grey",
    "silver": "grey",
    "ivory": "white",
    "cream": "white",
    "gold": "yellow",
    "violet": "purple",
    "turquoise": "blue",
}
_HUES_END_AT = ((14, "red"), (40, "orange"), (72, "yellow"), (172, "green"), (255, "blue"), (332, "purple"))
_RING = np.outer((1.15, 1.7), np.exp(2j * np.pi * np.arange(12) / 12)).ravel()
# In edges from the middle of a face, near its corners.
_RIM = [complex(0.4, along) * 1j**side for along in (-0.36, -0.3, 0.3, 0.36) for side in range(4)]
_GRID = np.linspace(0.27, 0.73, 11)
_BLACK = 0.005  # Keeps noise in a black floor from counting as a hue.
_SAME_HUE = 0.45  # The most by which shadow alone makes the logarithms of a colour's channels differ.

# What may be white under a lamp. Warmth is the logarithm of red over blue, and tint that of green over the
# green that such warmth brings. A floor is grey if its channels are within the ratio.
_COLDEST, _WARMEST, _WARMEST_ON_GREY, _GREY_FLOOR = -0.75, 1.45, 0.7, 1.4
_MOST_TINT, _DIMMEST_WHITE = 0.2, 0.16
_USUAL_WHITE = 0.7  # Where nothing may be.


def parse_colour(typed: str) -> str:
    """One of `COLOURS`, from a word as people type it. Raises TrayError with the list."""
    word = typed.strip().lower()
    word = _OTHER_WORDS.get(word, word)
    if word not in COLOURS:
        raise TrayError(f"{typed!r} is not a colour that the tray knows. Use one of: {', '.join(COLOURS)}.")
    return word


def measure_looks(picture: Picture, things: Sequence[Opinions]) -> list[Look]:
    """Of each thing. Its colour is named by the light that all of them show."""
    if not things:
        return []
    poses = [each.sighting.pose for each in things]
    bodies = _linear(np.array([_body(picture, each) for each in things]))
    inks, floors = _linear(np.array([each.count.ink for each in things])), _floors(picture, poses)
    white = _white(np.concatenate([bodies, inks]), floors[0])
    return [
        Look(tuple(body.tolist()), tuple(floor.tolist()), _name(body / white), pose.size / picture.shape[1])
        for body, floor, pose in zip(bodies, floors, poses, strict=True)
    ]


def _body(picture: Picture, thing: Opinions) -> Picture:
    """Between its pips or round its numeral. A logo may cover most of the face, so then it is at the rim."""
    if thing.shows != classes.LOGO:
        return thing.count.body
    pose = thing.sighting.pose
    return median(_at(picture, np.array([pose.centre + pose.along(step) for step in _RIM])))


def _at(picture: Picture, points: Picture) -> Picture:
    rows, columns = np.clip(points.imag, 0, len(picture) - 1), np.clip(points.real, 0, picture.shape[1] - 1)
    pixels: Picture = picture[rows.astype(int), columns.astype(int)]
    return pixels


def _linear(pixels: Picture) -> Picture:
    """From OpenCV's blue, green, red to linear red, green, blue; never quite zero."""
    linear: Picture = (np.maximum(pixels[..., ::-1], 4) / 255) ** GAMMA
    return linear


def _floors(picture: Picture, poses: Sequence[Pose]) -> Picture:
    """The floor's colour in the middle of the picture, as brightly lit as it is round each die."""
    height, width = picture.shape[:2]
    centres, sizes = np.array([pose.centre for pose in poses]), np.array([pose.size for pose in poses])
    middle = (_GRID[:, None] * width + 1j * _GRID * height).ravel()
    points = np.concatenate([middle, (centres[:, None] + sizes[:, None] * _RING).ravel()])
    samples = _linear(_at(picture, points))
    clear = (np.abs(points[:, None] - centres) > sizes).all(1)
    open_floor = samples[: len(middle)][clear[: len(middle)]]
    floor = median(open_floor if len(open_floor) else samples)
    # A sample of another hue is a wall or a neighbour's side, and says nothing about shadow.
    ratios = np.log((samples + _BLACK) / (floor + _BLACK))
    usable = (clear & (np.ptp(ratios, axis=1) < _SAME_HUE))[len(middle) :].reshape(len(poses), -1)
    light = ratios[len(middle) :, 1].reshape(usable.shape)
    shades = [median(each[kept]) if kept.sum() > 2 else 0.0 for each, kept in zip(light, usable, strict=True)]
    floors: Picture = np.exp(np.array(shades))[:, None] * floor
    return floors


def _white(surfaces: Picture, floor: Picture) -> Picture:
    """The light's colour. Most dice have a white body or white pips, which only a lamp can have tinted."""
    red, green, blue = np.log(surfaces).T
    warmth, tint = red - blue, green - (0.58 * red + 0.42 * blue)
    # A floor that looks grey speaks against a warm lamp, and for a yellow die.
    warmest = _WARMEST_ON_GREY if floor.max() < _GREY_FLOOR * floor.min() else _WARMEST
    plausible = (warmth > _COLDEST) & (warmth < warmest) & (np.abs(tint) < _MOST_TINT)
    plausible &= surfaces.max(1) > _DIMMEST_WHITE
    if not plausible.any():
        return np.full(3, _USUAL_WHITE)
    white: Picture = surfaces[np.where(plausible, surfaces.min(1), 0).argmax()]
    return white


def _name(body: Picture) -> str:
    """The numbers draw the borders between everyday names, in hue, saturation and value."""
    turn, saturation, value = colorsys.rgb_to_hsv(*(body * 0.85) ** (1 / GAMMA))
    # Ivory, and white in a warm shadow, are still white.
    palest = 0.3 if 15 < turn * 360 < 50 else 0.2
    if value < 0.13 or saturation < palest + 0.6 * max(0.42 - value, 0):
        return "white" if value > 0.68 else "grey" if value > 0.36 else "black"
    hue = next((name for end, name in _HUES_END_AT if turn * 360 < end), "red")
    if hue in ("red", "purple") and value > 0.72 and (saturation < 0.55 or 305 < turn * 360 < 340):
        return "pink"
    if hue == "orange" and saturation < 0.55:
        return "yellow" if value > 0.8 else "brown"
    return "brown" if hue == "orange" and value < 0.62 else hue
