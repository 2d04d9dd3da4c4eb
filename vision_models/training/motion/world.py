"""Dice in the tray, under pybullet."""

import cv2
import numpy as np
import pybullet

from vision_models.training.motion.moments import EDGE_MM, FPS, Piece, Pose
from vision_models.training.render.arrays import Array
from vision_models.training.render.our_tray import FLOOR_MM, WALL_THICKNESS_MM

# Bullet's tolerances suit bodies about one unit across.
_MM = 0.1
_STEPS = 24
_SHUTTER_STEPS = (17, 20, 23)
_UNSEEN_MM = 0.04


class World:
    """`poses` holds where each die is. Millimetres, seconds and radians. A new world ends the last."""

    def __init__(self) -> None:
        self.poses: dict[Piece, Pose] = {}
        if not pybullet.isConnected():
            pybullet.connect(pybullet.DIRECT)
        pybullet.resetSimulation()
        pybullet.setGravity(0, 0, -9810 * _MM)
        pybullet.setPhysicsEngineParameter(fixedTimeStep=1 / FPS / _STEPS, deterministicOverlappingPairs=1)
        self._ids: dict[Piece, int] = {}
        self._quiet_frames = 0
        self._cube = self._box(np.full(3, EDGE_MM / 2))
        self._fix((0, 0, -50), (900, 900, 50))
        half = WALL_THICKNESS_MM / 2
        x, y = np.divide(FLOOR_MM, 2) + half
        for side in (-1, 1):
            self._fix((side * x, 0, 17), (half, y, 18))
            self._fix((0, side * y, 17), (x, half, 18))

    @property
    def still(self) -> bool:
        """No die has moved for three frames."""
        return self._quiet_frames >= 3

    def put(
        self,
        piece: Piece,
        pose: Pose,
        velocity: Array | tuple[float, float, float] = (0, 0, 0),
        spin: Array | tuple[float, float, float] = (0, 0, 0),
    ) -> None:
        """Adds a die, or moves one that is there."""
        if piece not in self._ids:
            self._ids[piece] = pybullet.createMultiBody(1, self._cube, useMaximalCoordinates=True)
            pybullet.changeDynamics(self._ids[piece], -1, restitution=0.75, lateralFriction=0.55)
        body = self._ids[piece]
        pybullet.resetBasePositionAndOrientation(body, pose.position * _MM, _quaternion(pose.rotation))
        pybullet.resetBaseVelocity(body, np.multiply(velocity, _MM), spin)
        self.poses[piece], self._quiet_frames = pose, 0

    def take(self, piece: Piece) -> None:
        """Removes a die."""
        pybullet.removeBody(self._ids.pop(piece))
        del self.poses[piece]
        self._quiet_frames = 0

    def rewind(self, poses: dict[Piece, Pose]) -> None:
        """Back to dice that lay at rest."""
        for piece in list(self.poses):
            self.take(piece)
        for piece, pose in poses.items():
            self.put(piece, pose)

    def step(self) -> dict[Piece, tuple[Pose, ...]]:
        """One frame on. A die that has not visibly moved keeps the very same pose."""
        samples = []
        for step in range(0 if self.still else _STEPS):
            pybullet.stepSimulation()
            if step in _SHUTTER_STEPS:
                samples.append({piece: self._pose(body) for piece, body in self._ids.items()})
        moved = [
            each for each in self.poses if samples and samples[-1][each].gap(self.poses[each]) > _UNSEEN_MM
        ]
        self._quiet_frames = 0 if moved else self._quiet_frames + 1
        self.poses |= {piece: samples[-1][piece] for piece in moved}
        return {
            piece: tuple(sample[piece] for sample in samples) if piece in moved else (pose,)
            for piece, pose in self.poses.items()
        }

    def _pose(self, body: int) -> Pose:
        position, quaternion = pybullet.getBasePositionAndOrientation(body)
        return Pose(
            np.divide(position, _MM), np.reshape(pybullet.getMatrixFromQuaternion(quaternion), (3, 3))
        )

    def _box(self, halves: Array) -> int:
        return int(pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=halves * _MM))

    def _fix(self, centre: tuple[float, float, float], halves: tuple[float, float, float]) -> None:
        shape, position = self._box(np.array(halves)), np.multiply(centre, _MM)
        body = pybullet.createMultiBody(0, shape, basePosition=position, useMaximalCoordinates=True)
        pybullet.changeDynamics(body, -1, restitution=0.85, lateralFriction=0.7)


def _quaternion(rotation: Array) -> Array:
    vector = cv2.Rodrigues(rotation)[0].ravel()
    angle = np.linalg.norm(vector)
    return np.append(vector * np.sinc(angle / 2 / np.pi) / 2, np.cos(angle / 2))
