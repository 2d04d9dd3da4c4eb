"""Where rays meet one body, and the light that comes back."""

from dataclasses import dataclass

import numpy as np

from vision_models.training.render.arrays import Array, sample, unit
from vision_models.training.render.bodies import Body, Model
from vision_models.training.render.lighting import Lighting
from vision_models.training.render.shapes import Shape
from vision_models.training.render.skins import TILE

_REFRACTION = 1 / 1.5


@dataclass(frozen=True)
class Hits:
    """The rays that hit, by index, and for each its length and, in the body's frame, its direction."""

    index: Array
    length: Array
    rays: Array
    points: Array


def cast(body: Body, eye: Array, rays: Array) -> Hits:
    """Where rays from the eye, one a column, first meet the body."""
    shape = body.model.shape
    normals, rounding = shape.normals.astype(np.float32), float(shape.rounding)
    origin = ((eye - body.position) @ body.rotation).astype(np.float32)
    rays = body.rotation.T.astype(np.float32) @ rays
    clearance = (normals @ origin - shape.offsets.astype(np.float32))[:, None]
    approach = normals @ rays
    # A ray enters through a face that the eye is outside of, and leaves through one of the others.
    front = clearance[:, 0] > 0
    near = (clearance[front] / np.maximum(-approach[front], 1e-9)).max(0)
    far = (np.maximum(-clearance[~front], 1e-4) / np.maximum(approach[~front], 1e-9)).min(0)
    middle = -(origin @ rays)
    half_chord = np.sqrt(np.maximum(float(shape.ball) ** 2 - origin @ origin + middle**2, 0))
    near, far = np.maximum(near, middle - half_chord), np.minimum(far, middle + half_chord)
    index = np.flatnonzero(near < far)
    length, far, approach = near[index], far[index], approach.take(index, 1)
    # Newton's method carries each ray on from the sharp edges to the rounded ones, or past them.
    for _ in range(3):
        beyond = np.maximum(approach * length + (clearance + rounding), 0)
        reach = np.sqrt((beyond * beyond).sum(0))
        closing = np.maximum(-(beyond * approach).sum(0), 1e-4)
        length = length + np.maximum(reach - rounding * 1.01, 0) * reach / closing
        length = np.minimum(length, far)
    kept = length < far
    index, length = index[kept], length[kept]
    rays = rays.take(index, 1)
    return Hits(index, length, rays, origin[:, None] + rays * length)


def shade(body: Body, hits: Hits, lighting: Lighting, behind: Array) -> Array:
    """The colour of each hit, as a column. `behind` is what the ray would otherwise have met."""
    shape, skin = body.model.shape, body.model.skin
    face, normals = _surface(shape, hits.points)
    across, down = (axes.T.astype(np.float32).take(face, 1) for axes in shape.face_axes)
    x, y = _on_skin(body.model, hits.points, face, across, down)
    colour, slope = sample(skin.colour, x, y), sample(skin.slope, x, y)
    albedo, ink = colour[:3], colour[3]
    normals = unit(normals + across * slope[0] + down * slope[1])
    facing = np.maximum(-(normals * hits.rays).sum(0), 0)
    rotation = body.rotation.astype(np.float32)
    height = (rotation[2] @ hits.points + np.float32(body.position[2])) / np.float32(shape.offsets.min())
    openness = np.clip(0.45 + 0.3 * height, 0.3, 1) * (1 - 0.2 * ink)
    light = albedo * lighting.on_surface(rotation @ normals, openness)
    if skin.clarity:
        through = _seen_through(body.model, hits, normals, facing, behind, lighting)
        light += (through * albedo**0.8 - light) * (skin.clarity * (1 - ink))
    mirrored = lighting.mirrored(rotation @ (hits.rays + 2 * facing * normals), matt=skin.matt)
    grazing = (1 - facing) ** 2
    shaded: Array = light + mirrored * (skin.gloss + 0.35 * grazing * grazing * (1 - facing))
    return shaded


def _surface(shape: Shape, points: Array) -> tuple[Array, Array]:
    """The face that each point lies on, and the smooth outward direction there."""
    normals, rounding = shape.normals.astype(np.float32), float(shape.rounding)
    outside = normals @ points - shape.offsets.astype(np.float32)[:, None]
    outward = normals.T @ np.maximum(outside + rounding, 1e-5)
    radius = np.sqrt((points * points).sum(0))
    outward += points * (np.maximum(radius - float(shape.ball) + rounding * 0.6, 0) * 3 / radius)
    return outside.argmax(0), unit(outward)


def _on_skin(model: Model, points: Array, face: Array, across: Array, down: Array) -> tuple[Array, Array]:
    scale = np.float32(TILE / 2 / model.skin.reach_mm)
    x, y = (np.clip((points * axis).sum(0) * scale + (TILE - 1) / 2, 0, TILE - 1) for axis in (across, down))
    return x + face % (model.skin.colour.shape[1] // TILE) * TILE, y


def _seen_through(
    model: Model, hits: Hits, normals: Array, facing: Array, behind: Array, lighting: Lighting
) -> Array:
    """The floor and the far faces' pips, as they show through a clear die."""
    shape = model.shape
    bend = _REFRACTION * facing - np.sqrt(np.maximum(1 - _REFRACTION**2 * (1 - facing**2), 0))
    inside = _REFRACTION * hits.rays + bend * normals
    lengths = (shape.offsets[:, None] - shape.normals @ hits.points) / np.maximum(
        shape.normals @ inside, 1e-4
    )
    face = lengths.argmin(0)
    across, down = (axes.T.take(face, 1) for axes in shape.face_axes)
    far = sample(
        model.skin.colour, *_on_skin(model, hits.points + inside * lengths.min(0), face, across, down)
    )
    backdrop = (behind + 0.2 * lighting.on_floor[:, None]) * (0.6 + 0.15 * (face % 3))
    seen: Array = backdrop + (far[:3] * lighting.on_floor[:, None] * 0.7 - backdrop) * far[3]
    return seen.astype(np.float32)
