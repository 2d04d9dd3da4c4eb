"""Moments as pictures."""

from functools import cache

import cv2
import numpy as np

from tray.vision.reading import Doubt
from vision_models.training.motion.hand import paint_hand
from vision_models.training.motion.moments import CRESTED, EDGE_MM, SIGNS, Moment, Piece, Pose
from vision_models.training.motion.truth import FELT, PAINTS, Visible
from vision_models.training.render.arrays import Array
from vision_models.training.render.bodies import Body, Model, plain_die, with_logo
from vision_models.training.render.lettering import crest
from vision_models.training.render.optics import develop
from vision_models.training.render.our_tray import empty_tray, tray_camera
from vision_models.training.render.stage import Stage
from vision_models.training.render.styles import random_other_die

_CORNERS = np.array([0, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]) * 0.3


class Film:
    """Draws again only what has moved since the moment before."""

    def __init__(self, width: int, felt: str = FELT) -> None:
        self._felt = felt
        self._camera = tray_camera(width, width * 9 // 16)
        self._shown: tuple[Moment, Array, list[Visible]] | None = None
        self._tray: tuple[tuple[float, float], Stage] | None = None
        self._resting: tuple[list[Pose], Stage] | None = None

    def shoot(self, moment: Moment) -> tuple[Array, list[Visible]]:
        """The picture, and the dice that a perfect reader would find in it."""
        if self._shown is None or self._shown[0] != moment:
            light, cover = self._light(moment), None
            if moment.hand:
                light, cover = paint_hand(light, self._camera, moment.hand)
            picture = develop(light, 1.05, 0.6)
            if any(moment.jolt):
                move = np.c_[np.eye(2), np.multiply(moment.jolt, self._camera.width)]
                picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
            seen = [self._visible(moment, piece, cover) for piece in moment.dice]
            self._shown = moment, picture, [each for each in seen if each]
        return self._shown[1:]

    def _light(self, moment: Moment) -> Array:
        if self._tray is None or self._tray[0] != moment.shift_mm:
            tray = empty_tray(
                np.random.default_rng(0), self._camera, felt=self._felt, shift_mm=moment.shift_mm
            )
            self._tray, self._resting = (moment.shift_mm, tray), None
        moving = {piece: poses for piece, poses in moment.dice.items() if poses[0].gap(poses[-1]) > 0.5}
        resting = {piece: poses[-1] for piece, poses in moment.dice.items() if piece not in moving}
        if self._resting is None or self._resting[0] != list(resting.values()):
            bodies = [body_of(piece, pose, moment.shift_mm) for piece, pose in resting.items()]
            self._resting = list(resting.values()), self._tray[1].holding(bodies)
        stage = self._resting[1]
        instants = [
            stage.holding(
                [body_of(piece, pose, moment.shift_mm) for piece, pose in zip(moving, poses, strict=True)]
            )
            for poses in zip(*moving.values(), strict=True)
        ]
        return np.asarray(sum(each.light for each in instants)) / len(instants) if instants else stage.light

    def _visible(self, moment: Moment, piece: Piece, cover: Array | None) -> Visible | None:
        poses, camera = moment.dice[piece], self._camera
        body = body_of(piece, poses[-1], moment.shift_mm)
        along = body.rotation @ body.model.shape.face_axes[0][body.top - 1] * EDGE_MM
        centre, beside = camera.project(body.top_centre + np.outer((0, 1), along)) @ (1, 1j)
        points = (centre + _CORNERS * (beside - centre)).round()
        rows, columns = points.imag.astype(int), points.real.astype(int)
        smear = poses[0].gap(poses[-1])
        if (
            smear > 2
            or not ((rows >= 0) & (rows < camera.height) & (columns >= 0) & (columns < camera.width)).all()
        ):
            return None
        hidden = 0 if cover is None else (cover[rows, columns] > 0.5).sum()
        if hidden > 2:
            return None
        doubt = Doubt.UNCLEAR if hidden or smear > 0.5 else None if poses[-1].flat else Doubt.COCKED
        place, edge = centre / camera.width + complex(*moment.jolt), (beside - centre) / camera.width
        x, y, size = (round(float(each), 4) for each in (place.real, place.imag, abs(edge)))
        return Visible(piece.colour, body.top, x, y, size, round(float(np.angle(edge, deg=True))), doubt)


def body_of(piece: Piece, pose: Pose, shift_mm: tuple[float, float] = (0, 0)) -> Body:
    """The die as the renderer takes it."""
    return Body(_model(piece.colour), pose.position + np.array([*shift_mm, 0]), pose.rotation @ piece.turn)


@cache
def _model(colour: str) -> Model:
    if colour == SIGNS:
        return random_other_die(np.random.default_rng(3), EDGE_MM, 6)
    die = plain_die(*PAINTS[colour], edge_mm=EDGE_MM)
    return with_logo(die, 6, crest()) if colour == CRESTED else die
