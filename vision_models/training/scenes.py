"""Random scenes to train on, each with the truth about its dice."""

from collections import deque
from dataclasses import replace
from enum import Enum

import cv2
import numpy as np

from vision_models.training.render import optics
from vision_models.training.render.arrays import Array, Rng, log_uniform
from vision_models.training.render.bodies import Body, Kind, Model, box, cube, plain_die
from vision_models.training.render.clutter import random_clutter
from vision_models.training.render.floors import random_floor
from vision_models.training.render.lighting import random_lighting
from vision_models.training.render.our_tray import scatter
from vision_models.training.render.pinhole import Pinhole
from vision_models.training.render.skins import TILE, Pips, plain_skin
from vision_models.training.render.stage import Stage
from vision_models.training.render.styles import dished, random_colour, random_die, random_other_die

SIDE = 192
"""A scene's width and height. It is rendered larger, and reduced."""
_RENDERED = 288
_EDGE_MM = 16.0

TRUTH = np.dtype(
    [
        ("kind", "i1"),
        ("face", "i1"),
        ("centre", "f4", 2),
        ("frame", "f4", (2, 2)),  # Columns: the top face's two edges, in pixels.
        ("lean", "f4", 2),  # The top face's outward direction, across the line of sight.
        ("shown", "f4"),  # The share of the top face in view.
        ("contrast", "f4"),  # Between ink and body, in levels of the finished picture.
        ("cocked", "?"),
    ]
)
_FACE_POINTS = np.stack(np.meshgrid(*[np.linspace(-0.55, 0.55, 4)] * 2), -1).reshape(-1, 2)


class Theme(Enum):
    ORDINARY = "whatever people throw, wherever they throw it"
    AWKWARD = "rich in flush blocks, stacks, glints and decoys"
    WORN = "round and inlaid dice, often in grey, which are most like beads and buttons"


class SceneMaker:
    """Keeps a changing stock of dice, since making one takes longer than drawing it."""

    def __init__(self, rng: Rng, theme: Theme) -> None:
        self._rng, self._awkward, self._worn = rng, theme is Theme.AWKWARD, theme is Theme.WORN
        self._stock = {grey: deque[Model](maxlen=60) for grey in (False, True)}

    def make(self) -> tuple[Array, Array, bool]:
        """A picture, its truths, and whether it is so oblique that it must stay upright."""
        rng = self._rng
        die_px, grey = rng.uniform(40, 58), rng.random() < (0.5 if self._worn else 0.14)
        camera, upright = _random_camera(rng, die_px)
        area_mm = _RENDERED / die_px * _EDGE_MM * 1.02
        empty = not self._worn and rng.random() < 0.24
        models = [] if empty else self._dice(grey)
        models += [
            random_other_die(rng, rng.uniform(13, 19)) for _ in range(rng.poisson(0.6 if empty else 0.3))
        ]
        if self._awkward and not empty and rng.random() < 0.25:
            bodies = _block(rng, models[0], area_mm)
        else:
            bodies = scatter(rng, models, (area_mm, area_mm), huddle=rng.choice([0, 0.3, 0.9]))
        bodies, cocked = _disturb(rng, bodies, 0.55 if self._awkward else 0.16)
        scenery = _scenery(rng, bodies, area_mm, rng.poisson(2 if empty else 0.5))
        floor = random_floor(rng, _RENDERED, die_px, busy=0.55 if empty else 0.22, decoys=self._awkward)
        stage = Stage.bare(camera, random_lighting(rng), floor).holding(scenery + bodies)
        snapshot = (
            optics.good_snapshot if (self._awkward or self._worn) and rng.random() < 0.65 else optics.snapshot
        )
        picture = snapshot(stage.light, rng, SIDE, die_px * SIDE / _RENDERED)
        if grey:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        truths = [_truth(stage, picture, body, index in cocked) for index, body in enumerate(bodies)]
        return picture, np.array(truths, TRUTH), upright

    def _dice(self, grey: bool) -> list[Model]:
        rng, stock = self._rng, self._stock[grey]
        for _ in range(2):
            die = random_die(
                rng, _EDGE_MM * log_uniform(rng, 0.8, 1.2), grey=grey, inlaid=0.35 if self._worn else 0.07
            )
            if self._worn and rng.random() < 0.7:
                edge_mm = 2 * float(die.shape.offsets.min())
                die = replace(die, shape=cube(edge_mm, rng.uniform(0.15, 0.6), rng.uniform(1.26, 1.44)))
            if self._awkward and rng.random() < 0.55:
                die = dished(rng, die) if rng.random() < 0.55 else _shop_die(rng)
            stock.append(die)
        count = int(rng.integers(4, 12))
        if rng.random() < 0.35:
            return [stock[-1]] * count
        return [stock[index] for index in rng.integers(len(stock), size=count)]


def _random_camera(rng: Rng, die_px: float) -> tuple[Pinhole, bool]:
    upright = rng.random() < 0.14
    degrees = rng.uniform(28, 50) if upright else min(abs(rng.normal(0, 19)), 33)
    distance_mm = _EDGE_MM * log_uniform(rng, 14 if degrees > 20 else 7, 32)
    stretch = log_uniform(rng, 0.68, 1.47) if rng.random() < 0.14 else 1.0
    focal_px = die_px * (distance_mm - _EDGE_MM) / _EDGE_MM / stretch**0.5
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    return Pinhole(_RENDERED, _RENDERED, focal_px, distance_mm, np.radians(degrees), roll, stretch), upright


def _shop_die(rng: Rng) -> Model:
    """So plain that the seam between two of them hardly shows."""
    body, pip = (("#f0ece0", "#141414"), ("#202022", "#e8e8e8"))[int(rng.random() < 0.35)]
    radius, spacing = rng.uniform(0.14, 0.22), rng.uniform(0.44, 0.56)
    pips = Pips(radius, spacing, radius, spacing, spacing * 0.92, spacing * 1.06, (spacing, spacing))
    return plain_die(body, pip, edge_mm=rng.uniform(14, 18), pips=pips, ball=rng.uniform(1.42, 1.74))


def _block(rng: Rng, model: Model, area_mm: float) -> list[Body]:
    """Dice of one make pushed flush together: pairs, chains and blocks."""
    edge, turn = 2 * float(model.shape.offsets.min()), np.exp(1j * rng.uniform(0, 7) * (rng.random() < 0.7))
    filled, stagger, corner = rng.uniform(0.35, 1), rng.random() < 0.3, complex(*rng.uniform(-2, -1, 2))
    shifts = rng.uniform(0, 1, 4) * stagger
    spots = [(corner + complex(x + shifts[y], y)) * edge * turn for x in range(4) for y in range(4)]
    return [
        model.lying(at.real, at.imag, int(rng.integers(1, 7)), np.angle(turn) + rng.integers(4) * np.pi / 2)
        for at in rng.permutation(spots)
        if max(abs(at.real), abs(at.imag)) < area_mm / 2 and rng.random() < filled
    ]


def _disturb(rng: Rng, bodies: list[Body], chance: float) -> tuple[list[Body], set[int]]:
    """Now and then, stacks one die on another or leans it there. Returns which are cocked."""
    if len(bodies) < 2 or rng.random() > chance:
        return bodies, set()
    under, over = bodies[:2]
    bearing, edge = rng.uniform(0, 2 * np.pi), under.position[2] * 2
    stacked = rng.random() < 0.55
    away = edge * (rng.uniform(0.15, 0.5) if stacked else rng.uniform(0.85, 1.05))
    x, y = under.position[:2] + away * np.array([np.cos(bearing), np.sin(bearing)])
    over = replace(over, position=np.array([x, y, over.position[2]]))
    over = over.raised(edge) if stacked else over.leaning(bearing + np.pi, rng.uniform(0.4, 0.75))
    rest = [body for body in bodies[2:] if np.hypot(*(body.position - over.position)[:2]) > edge * 1.3]
    return [under, over, *rest], {1}


def _scenery(rng: Rng, dice: list[Body], area_mm: float, things: int) -> list[Body]:
    scenery = []
    for _ in range(things):
        x, y = rng.uniform(-0.5, 0.5, 2) * area_mm
        body = random_clutter(rng).lying(x, y, yaw=rng.uniform(0, np.pi))
        corners = body.model.shape.corners.max(0)
        gaps = [np.abs((die.position - body.position) @ body.rotation) - corners for die in dice]
        if all(gap[:2].max() > _EDGE_MM * 0.55 for gap in gaps):
            scenery.append(body)
    if dice and rng.random() < 0.2:
        # A wall, pushed up to the outermost die.
        bearing = rng.uniform(0, 2 * np.pi)
        out = np.array([np.cos(bearing), np.sin(bearing), 0])
        reach = max((die.in_world(die.model.shape.outline) @ out).max() for die in dice)
        wall = box(6, area_mm * 1.5, rng.uniform(12, 35), plain_skin(random_colour(rng)), 1.5)
        x, y, _ = out * (reach + 3)
        scenery.append(wall.lying(x, y, yaw=bearing))
    return scenery


def _truth(stage: Stage, picture: Array, body: Body, cocked: bool) -> tuple[object, ...]:
    model, camera, top = body.model, stage.camera, body.top
    half = model.shape.offsets[top - 1]
    edges = np.array([axes[top - 1] for axes in model.shape.face_axes]) @ body.rotation.T * half
    centre, scale = body.top_centre, SIDE / _RENDERED
    frame = (camera.project(centre + edges) - camera.project(centre - edges)).T * scale
    pixel = camera.project(centre)
    sight = (centre - camera.position) / np.linalg.norm(centre - camera.position)
    outward = (centre - body.position) / half
    lean = camera.project(centre + (outward - sight * (outward @ sight))) - pixel
    lean *= np.linalg.norm(centre - camera.position) / camera.focal_px / camera.stretch**0.5
    shown = stage.shows(centre + _FACE_POINTS @ edges, 2.0).mean()
    kind = Kind.OTHER_DIE if top == model.emblem_face else model.kind
    pixel = (pixel + 0.5) * scale - 0.5
    return kind, top, pixel, frame, lean, shown, _contrast(picture, body, pixel, frame), cocked


def _contrast(picture: Array, body: Body, centre: Array, frame: Array) -> float:
    tiles = body.model.skin.colour[..., 3]
    first = (body.top - 1) * TILE % tiles.shape[1]
    ink = tiles[1::3, first + 1 : first + TILE : 3][2:-2, 2:-2]
    step = frame * 3 / TILE
    to_picture = np.column_stack([step, centre - step.sum(1) * (len(ink) - 1) / 2])
    face = cv2.warpAffine(picture, to_picture, ink.shape, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    inked, bare = (np.array(cv2.mean(face, mask.view(np.uint8))) for mask in (ink > 0.3, ink < 0.05))
    return float(np.abs(inked - bare).max())


def sizes(truths: Array) -> Array:
    """Each die's edge in pixels."""
    edges: Array = np.sqrt(np.abs(np.linalg.det(truths["frame"])))
    return edges


def recoloured(picture: Array, rng: Rng) -> Array:
    """The same picture in other colours, so that no scene is seen twice alike."""
    channels = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
    tint = 1 if (picture[0, 0] == picture[0, 0, 0]).all() else rng.uniform(0.92, 1.08, (3, 1))
    return cv2.transform(picture, channels * tint * rng.uniform(0.7, 1.15))
