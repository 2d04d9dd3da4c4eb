"""The kinds of scene that the nets are trained on, and the makes of dice in each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from vision_models.training.render import styles
from vision_models.training.render.arrays import Rng
from vision_models.training.render.bodies import Model, cube, numeral_die, plain_die, with_logo
from vision_models.training.render.lettering import Lettering
from vision_models.training.render.skins import Pips

Make = Callable[[Rng, float, Lettering, bool], Model]
"""A die of the given edge. If the flag is set, its marks must show in a grey picture."""


def _pipped(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    die = styles.random_die(rng, edge_mm, lettering, grey=grey)
    return styles.dished(rng, die) if rng.random() < 0.15 else die


def _marbled(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    die = styles.random_die(rng, edge_mm, lettering, grey=grey, inlaid=0, fancy=1)
    return styles.dished(rng, die) if rng.random() < 0.3 else die


def _round(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    """Of all dice, the most like beads and buttons."""
    die = styles.random_die(rng, edge_mm, lettering, grey=grey, inlaid=0.35, fancy=0.15)
    return replace(die, shape=cube(edge_mm, rng.uniform(0.15, 0.6), rng.uniform(1.24, 1.44)))


def _casino(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    return styles.casino_die(rng, edge_mm, lettering)


def _numerals(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    return styles.random_numeral_die(rng, edge_mm, lettering, grey=grey)


def _signs(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    return styles.random_other_die(rng, edge_mm, 6, lettering)


def _other_shape(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    return styles.random_other_die(rng, edge_mm, None, lettering)


def _shop(rng: Rng, edge_mm: float, lettering: Lettering, grey: bool) -> Model:
    """So plain that the seam between two of them hardly shows."""
    colour = bytes((styles.random_colour(rng)[::-1] ** (1 / 2.2) * 255).astype("u1"))
    body = (f"#{colour.hex()}", "#f0ece0", "#1e1e20")[rng.choice(3, p=[0.4, 0.25, 0.35])]
    ink = "#141414" if int(body[3:5], 16) > 150 else "#f0f0f0"
    ball, radius, spacing = rng.uniform(1.42, 1.74), rng.uniform(0.14, 0.22), rng.uniform(0.44, 0.56)
    pips = Pips(radius, spacing, radius, spacing, spacing * 0.92, spacing * 1.06, (spacing, spacing))
    if rng.random() < 0.3:
        die = numeral_die(body, ink, edge_mm=edge_mm, numerals=lettering.numerals(rng), ball=max(ball, 1.58))
    else:
        die = plain_die(body, ink, edge_mm=edge_mm, pips=pips, ball=ball)
    return with_logo(die, 6, lettering.logo(rng)) if rng.random() < 0.2 else die


@dataclass(frozen=True, eq=False)
class Theme:
    """`makes` has the weight of each make, and `dice` and `zoom` are ranges.

    `things` is the mean count of clutter, and the rest are chances.
    """

    share: float
    makes: Mapping[Make, float]
    dice: tuple[int, int] = (4, 12)
    zoom: tuple[float, float] = (1, 1)
    empty: float = 0.0
    in_cup: float = 0.0
    one_make: float = 0.3
    flush: float = 0.04
    cocked: float = 0.15
    wall: float = 0.2
    oblique: float = 0.06
    busy_floor: float = 0.22
    things: float = 0.5
    fixtures: float = 0.03
    good_camera: float = 0.25
    grey: float = 0.1


_ANY: dict[Make, float] = {
    _pipped: 12,
    _marbled: 1,
    _round: 1,
    _casino: 1,
    _numerals: 3,
    _signs: 0.5,
    _other_shape: 1,
}
THEMES = {
    "whatever people throw": Theme(0.16, _ANY, good_camera=0.15),
    "a role-player's bag": Theme(
        0.2, {_numerals: 12, _other_shape: 5, _signs: 1.5, _pipped: 1}, one_make=0.1, good_camera=0.4
    ),
    "shop dice pushed together in a tray": Theme(
        0.15,
        {_shop: 5, _pipped: 1, _numerals: 1},
        one_make=0.65,
        flush=0.5,
        cocked=0.4,
        wall=0.45,
        oblique=0,
        busy_floor=0.03,
        things=0.15,
        good_camera=0.85,
        grey=0.03,
    ),
    "marbled and casino dice": Theme(0.09, {_marbled: 3, _casino: 2}, one_make=0.1, grey=0.03),
    "round and inlaid dice": Theme(0.06, {_round: 3, _pipped: 1}, one_make=0.1, grey=0.5, good_camera=0.3),
    "seen from a chair": Theme(0.08, _ANY, oblique=1, cocked=0.05, one_make=0.15, good_camera=0.45),
    "a cluttered desk": Theme(
        0.17, _ANY, dice=(2, 7), empty=0.7, busy_floor=0.55, things=2, fixtures=0.45, good_camera=0.45
    ),
    "a die or two, often in a cup": Theme(0.04, _ANY, dice=(1, 3), in_cup=0.6, flush=0, cocked=0, wall=0),
    "so close that a pip is as large as a die": Theme(
        0.05, _ANY, dice=(2, 5), zoom=(2.2, 5), flush=0, cocked=0, oblique=0.25, good_camera=0.6
    ),
}
