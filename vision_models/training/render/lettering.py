"""Numerals, logos and ornaments, each as a tile of ink."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision_models.training.render.arrays import Array, Rng, noise
from vision_models.training.render.skins import TILE, panel
from vision_models.training.render.strokes import Strokes, random_strokes

Typeface = Callable[[str], Array]
"""Draws text as eight-bit ink, about as high as a tile."""

# Without the letters that pass for 1 to 6 when they are turned.
_LETTERS = "ABCDFHKOPQRTUVXY?"
_ENGRAVED = Strokes()
_OTHER_NUMBERS = ("0", "7", "8", "8", "10", "12", "16", "20", "32", "64")


@dataclass(frozen=True)
class Numerals:
    """How a maker numbers a die. `height` is a share of the tile, and `width` stretches the typeface."""

    typeface: Typeface = _ENGRAVED
    height: float = 0.55
    width: float = 1.0
    six_mark: Literal["", "line", "dot"] = "line"
    degrees: float = 0.0

    def tile(self, text: str) -> Array:
        """The text as ink from 0 to 1, with the maker's mark on a 6 or a 9."""
        ink = _trimmed(self.typeface(text))
        marked = _with_mark(ink, self.six_mark) if text in ("6", "9") and self.six_mark else ink
        scale = min(self.height * TILE / len(ink), 0.86 * TILE / len(marked))
        return _centred(marked, min(scale * self.width, 0.85 * TILE / marked.shape[1]), scale, self.degrees)


@dataclass(frozen=True)
class Lettering:
    """What there is to draw with: font files by family, and icons as a file and a character.

    With neither, everything is drawn by code.
    """

    families: Sequence[Sequence[Path]] = ()
    icons: Sequence[tuple[Path, str]] = ()

    def numerals(self, rng: Rng) -> Numerals:
        """A maker's style, at random."""
        typeface = self.font(rng) if self.families and rng.random() < 0.72 else random_strokes(rng)
        marks: tuple[Literal["", "line", "dot"], ...] = ("", "line", "dot")
        height = float(np.clip(rng.normal(0.59, 0.11), 0.35, 0.82))
        degrees = 45 * (rng.random() < 0.04)
        return Numerals(typeface, height, rng.uniform(0.82, 1.2), marks[rng.integers(3)], degrees)

    def logo(self, rng: Rng) -> Array:
        """Anything but pips or a numeral from 1 to 6."""
        draw = rng.random()
        if self.icons and draw < 0.55:
            file, character = self.icons[int(rng.integers(len(self.icons)))]
            ink = _trimmed(printed(_font_in(file), character))
            scale = rng.uniform(0.5, 0.86) * TILE / max(ink.shape)
            return _centred(ink, scale, scale, 45 * (rng.random() < 0.1))
        if self.families and draw < 0.65:
            return Numerals(self.font(rng), rng.uniform(0.4, 0.7)).tile(str(rng.choice(list(_LETTERS))))
        if draw > 0.93:
            return self.numerals(rng).tile(str(rng.choice(_OTHER_NUMBERS)))
        if draw > 0.91:
            # In a mirrored picture a 2 must not pass for a 5, nor a 5 for a 2.
            return self.numerals(rng).tile(str(rng.choice(["2", "5"])))[:, ::-1]
        return emblem(rng)

    def font(self, rng: Rng) -> Typeface:
        """One of the font files, which have letters as well as digits."""
        family = self.families[int(rng.integers(len(self.families)))]
        return partial(printed, _font_in(family[int(rng.integers(len(family)))]))


BY_CODE = Lettering()


@cache
def _font_in(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, TILE, layout_engine=ImageFont.Layout.BASIC)


def printed(font: ImageFont.FreeTypeFont | ImageFont.ImageFont, text: str) -> Array:
    """Text in a font, as eight-bit ink."""
    paper = Image.new("L", (TILE * (len(text) + 1), TILE * 2))
    ImageDraw.Draw(paper).text((TILE // 4, TILE // 4), text, 255, font)
    return np.asarray(paper)


def icons_in(file: Path, characters: range) -> list[tuple[Path, str]]:
    """Without the gaps in the font, and the plain blobs and bars that are as good as a 1."""

    def is_icon(ink: Array) -> bool:
        if not ink.any() or np.array_equal(ink, printed(_font_in(file), "\uffff")):
            return False
        ink = _trimmed(ink)
        return bool(ink.mean() < 175 and max(ink.shape) < 2 * min(ink.shape))

    return [(file, chr(code)) for code in characters if is_icon(printed(_font_in(file), chr(code)))]


def _trimmed(ink: Array) -> Array:
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]


def _with_mark(ink: Array, mark: str) -> Array:
    """The line below or the dot beside that tells a 6 from a 9."""
    height, width = ink.shape
    stroke = max(3, height // 8)
    if mark == "line":
        marked = np.pad(ink, ((0, 2 * stroke), (0, 0)))
        marked[-stroke:] = 255
        return marked
    marked = np.pad(ink, ((0, 0), (stroke, 2 * stroke)))
    return cv2.circle(marked, (width + 2 * stroke, height - stroke), stroke * 3 // 4, 255, -1, cv2.LINE_AA)


def _centred(ink: Array, across: float, down: float, degrees: float) -> Array:
    size = max(1, round(ink.shape[1] * across)), max(1, round(len(ink) * down))
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    middle = (np.array(size) - 1) / 2
    move = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
    move[:, 2] += (TILE - 1) / 2 - middle
    return cv2.warpAffine(ink, move, (TILE, TILE)).astype(np.float32) / 255


def emblem(rng: Rng) -> Array:
    """A Fate sign, a star or a scribble."""
    tile = np.zeros((TILE, TILE), np.uint8)
    kind, half = rng.random(), TILE // 2
    if kind < 0.35:
        # A thinner minus would be a 1 on its side.
        long, plus = int(rng.integers(13, 23)), rng.random() < 0.65
        short = int(rng.integers(2, 6)) if plus else round(long * rng.uniform(0.3, 0.4))
        tile[half - short : half + short, half - long : half + long] = 255
        tile = np.maximum(tile, tile.T * plus)
    elif kind < 0.6:
        _star(tile, int(rng.integers(3, 9)), rng.uniform(19, 27), rng.uniform(0.3, 0.55))
    else:
        strokes = rng.integers(10, TILE - 10, (int(rng.integers(6, 12)), 2), np.int32)
        cv2.polylines(tile, [strokes], False, 255, int(rng.integers(2, 6)), cv2.LINE_AA)
        tile = np.maximum(tile, tile[:, ::-1])
    if rng.random() < 0.12:
        cv2.circle(tile, (half, half), int(rng.integers(23, 29)), 255, 2, cv2.LINE_AA)
    return tile.astype(np.float32) / 255


def crest(tips: int = 5) -> Array:
    """A tile of ink with a star on it."""
    tile = np.zeros((TILE, TILE), np.uint8)
    _star(tile, tips, 23, 0.42)
    return tile.astype(np.float32) / 255


def _star(tile: Array, tips: int, radius: float, waist: float) -> None:
    around, reach = np.arange(2 * tips) * np.pi / tips, radius * np.tile((1, waist), tips)
    star = np.stack([np.cos(around), np.sin(around)], 1) * reach[:, None] + TILE // 2
    cv2.fillPoly(tile, [star.astype(np.int32)], 255, cv2.LINE_AA)


def ornamented(rng: Rng, tiles: Array) -> Array:
    """With a frame or filigree round each face's mark."""
    radius, squareness = rng.uniform(0.74, 0.92), rng.choice([2, 8, 30])
    frame = (panel(radius, squareness) - panel(radius - rng.uniform(0.04, 0.12), squareness))[:, :TILE]
    lace = (np.abs(noise(rng, TILE, TILE, rng.uniform(4, 9))) < rng.uniform(0.15, 0.45)).astype(np.float32)
    lace = np.maximum(lace[:, ::-1] * (np.arange(TILE) < TILE // 2), lace * (np.arange(TILE) >= TILE // 2))
    ornament = np.tile((frame, lace, np.maximum(frame, lace))[rng.integers(3)], tiles.shape[1] // TILE)
    gap = cv2.dilate(tiles, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(7, 16)),) * 2))
    inked: Array = np.maximum(tiles, ornament * (1 - gap) * rng.uniform(0.5, 1))
    return inked


def casino_print(rng: Rng, lettering: Lettering) -> Array:
    """For six tiles: a name round the 1, a crest in the 2, a letter in the 4, a serial number in the 6."""
    tiles = np.zeros((6, TILE, TILE), np.float32)
    y, x = np.mgrid[:TILE, :TILE] - (TILE - 1) / 2
    inner = rng.uniform(10, 16)
    letters = noise(rng, TILE, TILE, rng.uniform(2, 3.5)) > rng.uniform(-0.3, 0.4)
    tiles[0] = letters & (np.abs(np.hypot(x, y) - inner - 4) < rng.uniform(2.5, 5))
    for face, scale in ((2, rng.uniform(0.4, 0.8)), (4, rng.uniform(0.25, 0.45) * rng.integers(2))):
        if scale:
            tiles[face - 1] = _centred(lettering.logo(rng) * 255, scale, scale, 45 * int(rng.integers(8)))
    serial = _trimmed(lettering.numerals(rng).typeface(str(rng.integers(100, 9999))))
    tiles[5] = _centred(serial, rng.uniform(28, 46) / serial.shape[1], rng.uniform(9, 16) / len(serial), 90)
    return np.hstack(list(tiles))
