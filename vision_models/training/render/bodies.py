"""Things that lie in a scene, and ordinary dice to put there."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from vision_models.training.render.arrays import Array, paint, turn
from vision_models.training.render.lettering import Numerals
from vision_models.training.render.shapes import CUBE_FACES, Shape, polyhedron
from vision_models.training.render.skins import TILE, Pips, Skin, press


class Kind(IntEnum):
    """What the nets should take a model for."""

    CLUTTER = 0
    PIPPED = 1
    NUMERALS = 2
    SIGNS = 3  # A cube with no face that can be read.
    OTHER_SHAPE = 4


@dataclass(frozen=True)
class Model:
    """A thing without a place. `emblem_face` is a die's face that bears a logo instead."""

    shape: Shape
    skin: Skin
    kind: Kind = Kind.CLUTTER
    emblem_face: int = 0

    def lying(self, x: float, y: float, face: int = 1, yaw: float = 0.0) -> "Body":
        """At rest on the floor with its `face`-th face up; for a pipped die, that many pips."""
        across, down = (axes[face - 1] for axes in self.shape.face_axes)
        rotation = turn((0, 0, 1), yaw) @ np.array([across, -down, self.shape.normals[face - 1]])
        return Body(self, np.array([x, y, -(self.shape.corners @ rotation[2]).min()]), rotation)


@dataclass(frozen=True)
class Body:
    """A model in a pose. `rotation` takes its own directions to the world's."""

    model: Model
    position: Array
    rotation: Array

    @property
    def top(self) -> int:
        """The number of the face that points most nearly up."""
        return int((self.model.shape.normals @ self.rotation[2]).argmax()) + 1

    @property
    def top_centre(self) -> Array:
        """The middle of that face, in the world."""
        shape, index = self.model.shape, self.top - 1
        centre: Array = self.position + self.rotation @ shape.normals[index] * shape.offsets[index]
        return centre

    def in_world(self, points: Array) -> Array:
        """Rows of the model's own points, where they now are."""
        placed: Array = points @ self.rotation.T + self.position
        return placed

    def leaning(self, towards: float, radians: float) -> "Body":
        """Tipped so that its top points to the bearing `towards`, with its lowest corner on the floor."""
        rotation = turn((-np.sin(towards), np.cos(towards), 0), radians) @ self.rotation
        height = -(self.model.shape.outline @ rotation[2]).min()
        return Body(self.model, np.array([*self.position[:2], height]), rotation)

    def raised(self, height_mm: float) -> "Body":
        """The same, higher up."""
        return replace(self, position=self.position + np.array([0, 0, height_mm]))


def cube(edge_mm: float, rounding: float, ball: float) -> Shape:
    """A die's shape. `rounding` and `ball` are in halves of the edge: 1.73 cuts no corner, 1.35 a lot."""
    half = edge_mm / 2
    return polyhedron(len(CUBE_FACES)).scaled(half, half, half, rounding=rounding * half, ball=ball * half)


def plain_die(
    body: str = "#f0ece0",
    pip: str = "#141414",
    *,
    edge_mm: float = 16.0,
    pips: Pips | None = None,
    ball: float = 1.52,
    clarity: float = 0.0,
) -> Model:
    """A shop die of the given colours."""
    ink, hollows = (pips or Pips()).ink_and_hollows()
    skin = Skin(*press(paint(body), paint(pip), ink, hollows * 0.6, 0.7), edge_mm / 2, clarity=clarity)
    return Model(cube(edge_mm, 0.16, ball), skin, Kind.PIPPED)


def numeral_die(
    body: str = "#f0ece0",
    ink: str = "#141414",
    *,
    edge_mm: float = 16.0,
    numerals: Numerals | None = None,
    ball: float = 1.66,
) -> Model:
    """A shop die with numerals."""
    tiles = np.hstack([(numerals or Numerals()).tile(digit) for digit in "123456"])
    skin = Skin(*press(paint(body), paint(ink), tiles, tiles, 0.8), edge_mm / 2)
    return Model(cube(edge_mm, 0.14, ball), skin, Kind.NUMERALS)


def of_the_same_set(model: Model, faces: int) -> Model:
    """A d8, d10, d12 or d20 with a 16 mm die's colours and marks, which repeat."""
    half, reach_mm = {8: (7.5, 6.5), 10: (8, 6.5), 12: (9.2, 6.5), 20: (10, 4.5)}[faces]
    shape = polyhedron(faces).scaled(half, half, half, rounding=0.08 * half)
    return Model(shape, replace(model.skin, reach_mm=reach_mm), Kind.OTHER_SHAPE)


def with_logo(model: Model, face: int, logo: Array) -> Model:
    """A shop die with a tile of ink in place of one face's mark."""
    colour, slope = model.skin.colour.copy(), model.skin.slope.copy()
    pixels = colour.reshape(-1, 4)
    body, ink = pixels[pixels[:, 3].argmin(), :3], pixels[pixels[:, 3].argmax(), :3]
    tile = np.s_[:, (face - 1) * TILE : face * TILE]
    colour[tile], slope[tile] = press(body, ink, logo, logo, 0.8)
    return replace(model, skin=replace(model.skin, colour=colour, slope=slope), emblem_face=face)


def box(x_mm: float, y_mm: float, z_mm: float, skin: Skin, rounding_mm: float = 0.6) -> Model:
    """A block with rounded edges."""
    return Model(polyhedron(6).scaled(x_mm / 2, y_mm / 2, z_mm / 2, rounding=rounding_mm), skin)
