"""A picture under construction: a lit floor, on which bodies cast shadows and hide each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision_models.training.render.arrays import Array
from vision_models.training.render.bodies import Body
from vision_models.training.render.lighting import Lighting
from vision_models.training.render.pinhole import Pinhole
from vision_models.training.render.raycast import cast, shade


@dataclass(frozen=True)
class Stage:
    """`light` is the linear picture so far, and `depth` each pixel's distance from the lens."""

    camera: Pinhole
    lighting: Lighting
    light: Array
    depth: Array

    @classmethod
    def bare(cls, camera: Pinhole, lighting: Lighting, floor: Array) -> "Stage":
        """From the floor's colour at each pixel."""
        light = cv2.transform(floor.astype(np.float32), np.diag(lighting.on_floor))
        return cls(camera, lighting, light, np.full(floor.shape[:2], np.inf, np.float32))

    def holding(self, bodies: Sequence[Body]) -> "Stage":
        """A copy with more bodies on it."""
        stage = replace(self, light=self.light.copy(), depth=self.depth.copy())
        for body in bodies:
            stage._cast_shadows(body)
        for body in bodies:
            stage._draw(body)
        return stage

    def hides(self, points: Array, slack_mm: float) -> Array:
        """Whether something in the picture lies in front of each point."""
        x, y = self.camera.project(points).round().astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < self.camera.width) & (y < self.camera.height)
        distance = np.linalg.norm(points - self.camera.position, axis=1)
        hidden: Array = inside & (self.depth[y * inside, x * inside] < distance - slack_mm)
        return hidden

    def _cast_shadows(self, body: Body) -> None:
        points = body.in_world(body.model.shape.outline)
        height_px = points[:, 2].max() * self.camera.focal_px / self.camera.distance_mm
        lighting = self.lighting
        sources = [(np.array([0, 0, 1.0]), 0.45, np.full(3, lighting.ambient * 0.9))]
        sources += [(lamp.direction, lamp.spread, lamp.colour * lamp.direction[2]) for lamp in lighting.lamps]
        for direction, spread, colour in sources:
            outline = self.camera.project(points - direction * (points[:, 2:] / direction[2]))
            darkness = colour / lighting.on_floor * (1 - 0.6 * body.model.skin.clarity)
            self._darken(outline, max(0.7, height_px * spread * 0.4), darkness * 0.92)

    def _darken(self, outline: Array, softness_px: float, darkness: Array) -> None:
        window = self.camera.window(outline, int(2 * softness_px) + 2)
        if window is None:
            return
        patch = self.light[window]
        mask = np.zeros(patch.shape[:2], np.uint8)
        corners = outline - (window[1].start, window[0].start)
        cv2.fillConvexPoly(mask, cv2.convexHull(corners.round().astype(np.int32)), 255)
        width = (int(softness_px) * 2 + 1,) * 2
        soft = cv2.blur(cv2.blur(mask, width), width).astype(np.float32)
        patch *= cv2.merge([1 - soft * float(share / 255) for share in darkness])

    def _draw(self, body: Body) -> None:
        window = self.camera.window(self.camera.project(body.in_world(body.model.shape.corners)), 1)
        if window is None:
            return
        hits = cast(body, self.camera.position, self.camera.rays(*window))
        if not len(hits.index):
            return
        rows, columns = np.divmod(hits.index, window[1].stop - window[1].start)
        pixels = (rows + window[0].start) * self.camera.width + columns + window[1].start
        light, depth = self.light.reshape(-1, 3), self.depth.reshape(-1)
        behind, was = light.take(pixels, 0).T, depth[pixels]
        colours = np.where(hits.length < was, shade(body, hits, self.lighting, behind), behind)
        for channel in range(3):
            light[pixels, channel] = colours[channel]
        depth[pixels] = np.minimum(hits.length, was)
