"""Random scenes to train on, each with the truth about its dice."""

from collections import defaultdict, deque
from dataclasses import replace

import cv2
import numpy as np

from tray.vision.opinions import classes
from vision_models.training.render import clutter, optics
from vision_models.training.render.arrays import Array, Rng, log_uniform, turn
from vision_models.training.render.bodies import Body, Kind, Model, box
from vision_models.training.render.floors import random_floor
from vision_models.training.render.lettering import Lettering
from vision_models.training.render.lighting import random_lighting
from vision_models.training.render.our_tray import footprint, scatter
from vision_models.training.render.pinhole import Pinhole
from vision_models.training.render.skins import TILE, plain_skin
from vision_models.training.render.stage import Stage
from vision_models.training.render.styles import random_colour
from vision_models.training.themes import THEMES, Theme

SIDE = 192
"""A scene's width and height. It is rendered larger, and reduced."""
_RENDERED = 288
_EDGE_MM = 16.0

TRUTH = np.dtype(
    [
        ("shows", "i1"),  # One of the nets' classes.
        ("centre", "f4", 2),
        ("frame", "f4", (2, 2)),  # Columns: the top face's two edges, in pixels.
        ("lean", "f4", 2),  # The top face's outward direction, across the line of sight.
        ("uncovered", "f4"),  # The share of the top face that nothing hides.
        ("contrast", "f4"),  # Between ink and body, in levels of the finished picture.
        ("cocked", "?"),
    ]
)
FACE_POINTS = np.stack(np.meshgrid(*[np.linspace(-0.4, 0.4, 5)] * 2), -1).reshape(-1, 2)
"""Spread over a face, in edges from its centre."""


class SceneMaker:
    """Keeps a changing stock of dice, since making one takes longer than drawing it."""

    def __init__(self, rng: Rng, lettering: Lettering) -> None:
        self._rng, self._lettering = rng, lettering
        self._stock = defaultdict[tuple[Theme, bool], deque[Model]](lambda: deque(maxlen=20))

    def make(self) -> tuple[Array, Array, bool]:
        """A picture, its truths, and whether it is so oblique that it must stay upright."""
        rng, themes = self._rng, list(THEMES.values())
        theme = themes[rng.choice(len(themes), p=[each.share for each in themes])]
        die_px, grey, upright = rng.uniform(40, 58), rng.random() < theme.grey, rng.random() < theme.oblique
        zoom, in_cup = rng.uniform(*theme.zoom), rng.random() < theme.in_cup
        area_mm = max(_RENDERED / die_px / zoom * 1.02, 2.2) * _EDGE_MM
        room_mm = 2 * _EDGE_MM if in_cup else area_mm
        bodies = [] if rng.random() < theme.empty else self._dice(theme, grey, room_mm)
        scenery = self._scenery(theme, bodies, area_mm)
        cocked = None
        if bodies and rng.random() < theme.wall:
            wall, cocked = _wall(rng, bodies, area_mm, leant_on=rng.random() < theme.cocked)
            scenery.append(wall)
        if cocked is None and len(bodies) > 1 and rng.random() < theme.cocked:
            bodies, cocked = _with_one_on_another(rng, bodies), 1
        floor = random_floor(rng, _RENDERED, die_px, theme.busy_floor, self._lettering, in_cup=in_cup)
        camera = _random_camera(rng, die_px * zoom, upright)
        stage = Stage.bare(camera, random_lighting(rng), floor).holding(scenery + bodies)
        snapshot = optics.good_snapshot if rng.random() < theme.good_camera else optics.snapshot
        picture = snapshot(stage.light, rng, SIDE, die_px * SIDE / _RENDERED)
        if grey:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        truths = [_truth(stage, picture, body, index == cocked) for index, body in enumerate(bodies)]
        return picture, np.array(truths, TRUTH), upright

    def _dice(self, theme: Theme, grey: bool, area_mm: float) -> list[Body]:
        rng, stock = self._rng, self._stock[theme, grey]
        makes, weights = list(theme.makes), np.array(list(theme.makes.values()))
        for index in rng.choice(len(makes), 3, p=weights / weights.sum()):
            stock.append(makes[index](rng, _EDGE_MM * log_uniform(rng, 0.78, 1.22), self._lettering, grey))
        if rng.random() < theme.flush and stock[-1].kind is not Kind.OTHER_SHAPE:
            return _block(rng, stock[-1], area_mm)
        count = int(rng.integers(*theme.dice))
        picks = (
            [-1] * count if rng.random() < theme.one_make else rng.integers(len(stock), size=count).tolist()
        )
        bodies = scatter(rng, [stock[n] for n in picks], (area_mm, area_mm), huddle=rng.choice([0, 0.3, 0.9]))
        return [_at_rest(body) for body in bodies]

    def _scenery(self, theme: Theme, dice: list[Body], area_mm: float) -> list[Body]:
        rng, things = self._rng, []
        for x, y in rng.uniform(-0.5, 0.5, (rng.poisson(theme.things), 2)) * area_mm:
            things.append(clutter.random_clutter(rng, self._lettering).lying(x, y, yaw=rng.uniform(0, 7)))
        if rng.random() < theme.fixtures:
            x, y = rng.uniform(-0.35, 0.35, 2) * area_mm
            things += (
                clutter.plug(rng, x, y)
                if rng.random() < 0.55
                else clutter.keyboard(rng, x, y, self._lettering)
            )
        return [thing for thing in things if all(_gap(thing, die) > _EDGE_MM * 0.55 for die in dice)]


def _gap(thing: Body, die: Body) -> float:
    """From a thing's box to a die's centre."""
    beyond = np.abs((die.position - thing.position) @ thing.rotation) - thing.model.shape.corners.max(0)
    return float(beyond[:2].max())


def _random_camera(rng: Rng, die_px: float, upright: bool) -> Pinhole:
    degrees = rng.uniform(28, 53) if upright else min(abs(rng.normal(0, 19)), 33)
    distance_mm = _EDGE_MM * log_uniform(rng, 14 if degrees > 20 else 7, 32)
    stretch = log_uniform(rng, 0.68, 1.47) if rng.random() < 0.14 else 1.0
    focal_px = die_px * (distance_mm - _EDGE_MM) / _EDGE_MM / stretch**0.5
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    return Pinhole(_RENDERED, _RENDERED, focal_px, distance_mm, np.radians(degrees), roll, stretch)


def _at_rest(body: Body) -> Body:
    """A d4 lies with a corner up, and a barrel never on its end."""
    shape = body.model.shape
    if len(shape.normals) == 4:
        position = np.array([*body.position[:2], shape.offsets[0]])
        return Body(body.model, position, turn((1, 0, 0), np.pi) @ body.rotation)
    if body.position[2] > 1.4 * shape.offsets.min():
        return body.model.lying(body.position[0], body.position[1], yaw=float(body.position[0]))
    return body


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


def _with_one_on_another(rng: Rng, bodies: list[Body]) -> list[Body]:
    """Stacks the second die on the first, or leans it there."""
    under, over = bodies[:2]
    bearing, edge = rng.uniform(0, 2 * np.pi), under.position[2] * 2
    stacked = rng.random() < 0.55
    away = edge * (rng.uniform(0.15, 0.5) if stacked else rng.uniform(0.85, 1.05))
    x, y = under.position[:2] + away * np.array([np.cos(bearing), np.sin(bearing)])
    over = replace(over, position=np.array([x, y, over.position[2]]))
    over = over.raised(edge) if stacked else over.leaning(bearing + np.pi, rng.uniform(0.4, 0.75))
    return [
        under,
        over,
        *(body for body in bodies[2:] if np.hypot(*(body.position - over.position)[:2]) > edge * 1.3),
    ]


def _wall(rng: Rng, dice: list[Body], area_mm: float, *, leant_on: bool) -> tuple[Body, int | None]:
    """A wall pushed up to the outermost die, and that die's index if it is made to lean there."""
    bearing = rng.uniform(0, 2 * np.pi)
    out = np.array([np.cos(bearing), np.sin(bearing), 0])
    outermost = int(np.argmax([die.position @ out for die in dice]))
    if leant_on:
        dice[outermost] = dice[outermost].leaning(bearing + np.pi, rng.uniform(0.4, 0.75))
    reach = max((die.in_world(die.model.shape.outline) @ out).max() for die in dice)
    colour = random_colour(rng) if rng.random() < 0.7 else np.full(3, log_uniform(rng, 0.008, 0.04), "f")
    x, y, _ = out * (reach + 3)
    wall = box(6, area_mm * 1.5, rng.uniform(12, 35), plain_skin(colour), 1.5)
    return wall.lying(x, y, yaw=bearing), outermost if leant_on else None


def _truth(stage: Stage, picture: Array, body: Body, cocked: bool) -> tuple[object, ...]:
    camera, scale = stage.camera, SIDE / _RENDERED
    centre, half_edges = _top_face(body)
    frame = (camera.project(centre + half_edges) - camera.project(centre - half_edges)).T * scale
    pixel = camera.project(centre)
    sight = (centre - camera.position) / np.linalg.norm(centre - camera.position)
    outward = (centre - body.position) / np.linalg.norm(centre - body.position)
    lean = camera.project(centre + (outward - sight * (outward @ sight))) - pixel
    lean *= np.linalg.norm(centre - camera.position) / camera.focal_px / camera.stretch**0.5
    uncovered = 1 - stage.hides(centre + FACE_POINTS @ half_edges * 1.4, 2.0).mean()
    pixel = (pixel + 0.5) * scale - 0.5
    return _class_of(body), pixel, frame, lean, uncovered, _contrast(picture, camera, body), cocked


def _top_face(body: Body) -> tuple[Array, Array]:
    """Its centre, and half of each edge. Another shape of die is given those of a cube as wide as it is."""
    shape, top = body.model.shape, body.top
    if body.model.kind is Kind.OTHER_SHAPE:
        half = cv2.minEnclosingCircle(footprint(body))[1] / 2**0.5
        height = body.in_world(shape.corners)[:, 2].max()
        return np.array([*body.position[:2], height]), np.eye(2, 3) * half
    axes = np.array([axes[top - 1] for axes in shape.face_axes])
    return body.top_centre, axes @ body.rotation.T * shape.offsets[top - 1]


def _class_of(body: Body) -> int:
    kind = body.model.kind
    if kind is Kind.OTHER_SHAPE:
        return classes.OTHER_SHAPE
    if kind is Kind.SIGNS or body.top == body.model.emblem_face:
        return classes.LOGO
    return int((classes.PIPS if kind is Kind.PIPPED else classes.NUMERALS).start + body.top - 1)


def _contrast(picture: Array, camera: Pinhole, body: Body) -> float:
    skin, scale = body.model.skin, SIDE / _RENDERED
    first = (body.top - 1) * TILE % skin.colour.shape[1]
    ink = skin.colour[1::3, first + 1 : first + TILE : 3, 3][2:-2, 2:-2]
    if not (ink > 0.3).any():
        return 0
    axes = np.array([axes[body.top - 1] for axes in body.model.shape.face_axes]) @ body.rotation.T
    centre = camera.project(body.top_centre)
    step = (camera.project(body.top_centre + axes * skin.reach_mm * 6 / TILE) - centre).T * scale
    to_picture = np.column_stack([step, (centre + 0.5) * scale - 0.5 - step.sum(1) * (len(ink) - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(picture, to_picture, ink.shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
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
