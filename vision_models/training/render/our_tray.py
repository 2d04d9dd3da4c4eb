"""The tray that hardware/ describes, seen by its camera."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng, noise, paint
from vision_models.training.render.bodies import Body, Model, box
from vision_models.training.render.lighting import Lamp, Lighting
from vision_models.training.render.pinhole import Pinhole
from vision_models.training.render.skins import plain_skin
from vision_models.training.render.stage import Stage

FLOOR_MM = (250.0, 180.0)
WALL_HEIGHT_MM = 35.0
CAMERA_HEIGHT_MM = 300.0
WALL_THICKNESS_MM = 8.0
VIEW_DEGREES = 66.0

DIFFUSE = Lighting(0.55, (Lamp(2.4, 0.95, 0.45, 0.45), Lamp(-0.3, 1.0, 0.25, 0.5)))


def tray_camera(width: int = 1280, height: int = 720, tilt: float = 0.0) -> Pinhole:
    """Camera Module 3 on the mast. A frame that is taller than its 16:9 sees more of the table."""
    focal_px = width / 2 / np.tan(np.radians(VIEW_DEGREES / 2))
    return Pinhole(width, height, focal_px, CAMERA_HEIGHT_MM, tilt)


def die_size_px(camera: Pinhole, edge_mm: float = 16.0) -> float:
    """The edge of a top face that lies under the lens."""
    return edge_mm * camera.focal_px / (camera.distance_mm - edge_mm)


def empty_tray(
    rng: Rng,
    camera: Pinhole | None = None,
    lighting: Lighting = DIFFUSE,
    *,
    felt: str = "#24513f",
    wall: str = "#2e2b2a",
    shift_mm: tuple[float, float] = (0.0, 0.0),
) -> Stage:
    """The tray on a wooden table."""
    camera = camera or tray_camera()
    size = (camera.height, camera.width)
    half_x, half_y = FLOOR_MM[0] / 2, FLOOR_MM[1] / 2
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (half_x + 2, half_y + 2, 0)
    inside = np.zeros(size, np.uint8)
    cv2.fillConvexPoly(inside, camera.project(corners + np.array([*shift_mm, 0])).astype(np.int32), 1)
    wood = np.exp(0.1 * noise(rng, *size, 3, 50) + 0.13 * noise(rng, *size, 22, 25))[..., None]
    cloth = np.exp(0.07 * noise(rng, *size, 1.6) + 0.035 * noise(rng, *size, 30))[..., None]
    floor = np.where(inside[..., None], cloth * paint(felt), wood * paint("#6b4a30"))
    skin, thick = plain_skin(paint(wall)), WALL_THICKNESS_MM
    long = box(FLOOR_MM[0] + 2 * thick, thick, WALL_HEIGHT_MM, skin, 1.5)
    short = box(thick, FLOOR_MM[1] + 2 * thick, WALL_HEIGHT_MM, skin, 1.5)
    x, y = shift_mm
    walls = [long.lying(x, y + side * (half_y + thick / 2)) for side in (-1, 1)]
    walls += [short.lying(x + side * (half_x + thick / 2), y) for side in (-1, 1)]
    return Stage.bare(camera, lighting, floor).holding(walls)


def footprint(body: Body) -> Array:
    """The outline of a body on the floor."""
    return cv2.convexHull(body.in_world(body.model.shape.corners)[:, :2].astype(np.float32))


def scatter(
    rng: Rng, models: Sequence[Model], area_mm: tuple[float, float] = FLOOR_MM, huddle: float = 0.25
) -> list[Body]:
    """Lays each model down at random without overlap. A share, `huddle`, comes to rest against another."""
    bodies: list[Body] = []
    outlines: list[Array] = []
    for model in models:
        for _ in range(200):
            body = _somewhere(rng, model, area_mm, bodies if rng.random() < huddle else [])
            outline = footprint(body)
            if (np.abs(outline) <= np.divide(area_mm, 2)).all() and not any(
                _overlap(outline, other) for other in outlines
            ):
                bodies.append(body)
                outlines.append(outline)
                break
    return bodies


def _overlap(a: Array, b: Array) -> bool:
    # intersectConvexConvex misses outlines whose edges lie along each other.
    centre_inside = cv2.pointPolygonTest(b, a.mean((0, 1)).tolist(), measureDist=True) > -3
    return centre_inside or cv2.intersectConvexConvex(a, b)[0] > 0.5


def _somewhere(rng: Rng, model: Model, area_mm: tuple[float, float], company: Sequence[Body]) -> Body:
    face, yaw = int(rng.integers(len(model.shape.normals))) + 1, rng.uniform(0, 2 * np.pi)
    if not company:
        x, y = rng.uniform(-0.5, 0.5, 2) * area_mm
        return model.lying(x, y, face, yaw)
    other = company[int(rng.integers(len(company)))]
    gap = other.model.shape.offsets.min() + model.shape.offsets.min()
    side = other.rotation @ other.model.shape.face_axes[0][other.top - 1]
    bearing = np.arctan2(side[1], side[0]) + rng.integers(4) * np.pi / 2
    if rng.random() < 0.5:
        yaw = bearing + rng.integers(4) * np.pi / 2
        along, aside = 1.0, rng.uniform(-0.6, 0.6) * int(rng.integers(2))
    else:
        along, aside = rng.uniform(1, 1.25), rng.uniform(-0.7, 0.7)
    offset = gap * complex(along, aside) * np.exp(1j * bearing)
    return model.lying(other.position[0] + offset.real, other.position[1] + offset.imag, face, yaw)
