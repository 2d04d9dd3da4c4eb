"""Throws of shop dice in our own tray, for measuring the reader. No net is trained on these very scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PIL import ImageFont

from vision_models.training.render.arrays import Array, Rng, log_uniform
from vision_models.training.render.bodies import Body, Model, numeral_die, plain_die, with_logo
from vision_models.training.render.lettering import BY_CODE, emblem, printed
from vision_models.training.render.lighting import Lamp, Lighting
from vision_models.training.render.optics import add_grain, develop
from vision_models.training.render.our_tray import empty_tray, scatter, tray_camera
from vision_models.training.render.skins import TILE, Pips
from vision_models.training.render.stage import Stage

SHOP_DICE = {
    "white": ("#f0ece0", "#141414"),
    "black": ("#1c1c1e", "#f0f0f0"),
    "red": ("#c01818", "#f4f4f4"),
    "yellow": ("#e8c820", "#141414"),
    "green": ("#1e8a3c", "#f4f4f4"),
    "blue": ("#1c48b8", "#f4f4f4"),
    "purple": ("#6a2c9a", "#e8d080"),
}
"""The colours of body and pips."""
_FELTS = ("#24513f", "#262626", "#5a1c24", "#1e2e58", "#77777a")


@dataclass(frozen=True)
class Group:
    """One group's tray, lamp and dice."""

    stage: Stage
    plain: Model
    wild: Model

    def throw(self, rng: Rng, count: int) -> list[Body]:
        """The Wild Die comes first."""
        return scatter(rng, [self.wild] + [self.plain] * (count - 1))

    def picture(self, rng: Rng, bodies: Sequence[Body]) -> Array:
        """The light differs a little in strength and warmth from each throw to the next."""
        level, warmth = log_uniform(rng, 0.55, 1.1) / self.stage.lighting.on_floor[1], rng.uniform(0.85, 1.15)
        light = self.stage.holding(bodies).light
        return add_grain(develop(light, (level / warmth, level, level * warmth), rng.uniform(0.6, 1.1)), rng)


def random_group(rng: Rng) -> Group:
    """Each of its two makes has pips or numerals, and some a logo for the 1 or the 6."""
    lamps = tuple(
        Lamp(rng.uniform(0, 6.3), rng.uniform(0.6, 1.1), rng.uniform(0.2, 0.6), rng.uniform(0.2, 0.5))
        for _ in "ab"
    )
    camera = tray_camera(tilt=rng.uniform(0, 0.04))
    stage = empty_tray(rng, camera, Lighting(rng.uniform(0.35, 0.7), lamps), felt=str(rng.choice(_FELTS)))
    radius, spacing = rng.uniform(0.16, 0.21), rng.uniform(0.45, 0.54)
    pips = Pips(radius, spacing, radius, spacing, spacing * 0.92, spacing * 1.06, (spacing, spacing))
    edge_mm, ball = rng.choice([12, 14, 16, 16, 16, 18]), rng.uniform(1.42, 1.72)
    numerals = BY_CODE.numerals(rng)
    if rng.random() < 0.5:
        # Pillow's own typeface, which no net has met.
        numerals = replace(numerals, typeface=partial(printed, ImageFont.load_default(TILE)))
    models = []
    for name in rng.choice(list(SHOP_DICE), 2, replace=False):
        if rng.random() < 0.45:
            model = numeral_die(*SHOP_DICE[name], edge_mm=edge_mm, numerals=numerals, ball=max(ball, 1.6))
        else:
            model = plain_die(*SHOP_DICE[name], edge_mm=edge_mm, pips=pips, ball=ball)
        models.append(
            with_logo(model, int(rng.choice([1, 6])), emblem(rng)) if rng.random() < 0.35 else model
        )
    return Group(stage, *models)
