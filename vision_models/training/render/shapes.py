"""Convex shapes: cubes, other dice, and the prisms and boxes that clutter is made of."""

import itertools
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from vision_models.training.render.arrays import Array, unit

# Row n is the outward direction of the face with n + 1 pips. Opposite faces add up to seven.
CUBE_FACES = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], float)
_GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Shape:
    """The space behind every face's plane, with edges rounded by `rounding` and corners cut by a `ball`."""

    normals: Array
    offsets: Array
    corners: Array
    rounding: float = 0.02
    ball: float = 1e4

    def scaled(self, x: float, y: float, z: float, *, rounding: float, ball: float = 1e4) -> "Shape":
        """Stretched along each axis, with new rounding."""
        normals = self.normals / (x, y, z)
        lengths = np.linalg.norm(normals, axis=1)
        return replace(
            self,
            normals=normals / lengths[:, None],
            offsets=self.offsets / lengths,
            corners=self.corners * (x, y, z),
            rounding=rounding,
            ball=ball,
        )

    @cached_property
    def face_axes(self) -> tuple[Array, Array]:
        """Two directions along each face."""
        helper = np.where(np.abs(self.normals[:, 2:]) > 0.99, (0.0, 1, 0), (0.0, 0, 1))
        across = unit(np.cross(helper, self.normals).T).T
        return across, np.cross(across, self.normals)

    @cached_property
    def outline(self) -> Array:
        """Points whose hull is near the rounded shape, for its shadow."""
        pairs = np.triu_indices(len(self.corners))
        points = (self.corners[pairs[0]] + self.corners[pairs[1]]) / 2
        reach = np.linalg.norm(points, axis=1, keepdims=True) + 1e-9
        rounded: Array = points * np.minimum(1, self.ball / reach)
        return rounded


def _from_normals(normals: Array) -> Shape:
    """The shape whose faces all lie 1 from its centre."""
    normals = unit(normals.T).T
    trios = normals[np.array(list(itertools.combinations(range(len(normals)), 3)))]
    trios = trios[np.abs(np.linalg.det(trios)) > 1e-6]
    meetings = np.linalg.inv(trios).sum(2)
    corners = meetings[(meetings @ normals.T).max(1) < 1 + 1e-6]
    return Shape(normals, np.ones(len(normals)), np.unique(corners.round(5), axis=0))


def _signed_cycles(*point: float) -> list[Array]:
    signs = itertools.product((1, -1), repeat=3)
    return [np.roll(np.multiply(point, sign), shift) for sign in signs for shift in range(3)]


@cache
def polyhedron(faces: int) -> Shape:
    """A die with 4, 6, 8, 10, 12 or 20 faces."""
    if faces == 6:
        return _from_normals(CUBE_FACES)
    normals = {
        4: [np.array(n) for n in ((1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1))],
        8: _signed_cycles(1, 1, 1),
        10: [np.array((np.cos(n * np.pi / 5), np.sin(n * np.pi / 5), 0.85 * (-1) ** n)) for n in range(10)],
        12: _signed_cycles(0, 1, _GOLDEN),
        20: _signed_cycles(1, 1, 1) + _signed_cycles(0, 1 / _GOLDEN, _GOLDEN),
    }[faces]
    return _from_normals(np.unique(np.array(normals, float) + 0.0, axis=0))


@cache
def prism(sides: int) -> Shape:
    """A prism along z. Its first face is the top."""
    around = np.arange(sides) * 2 * np.pi / sides
    walls = np.stack([np.cos(around), np.sin(around), np.zeros(sides)], 1)
    return _from_normals(np.vstack([(0, 0, 1), (0, 0, -1), walls]))
