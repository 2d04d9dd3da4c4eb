"""Damage against resistance: wound levels, how they add up, and Body Points."""

from collections.abc import Mapping
from typing import Literal, get_args

from tray.rules.classic_d6.house import ClassicRules

Wound = Literal[
    "unharmed", "stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"
]
WOUNDS: tuple[Wound, ...] = get_args(Wound)

STAMINA_DN = 15
"""Outside Star Wars, one who is incapacitated stays conscious by meeting it."""
STUN_ROUNDS = 2
BASE_BODY_POINTS = 20
_ROUNDS_A_MINUTE = 12

_HIGHEST_MARGINS: Mapping[Wound, int] = {
    "stunned": 3,
    "wounded": 8,
    "incapacitated": 12,
    "mortally_wounded": 15,
}
_LEAST_PERCENT_LEFT: Mapping[Wound, int] = {
    "unharmed": 81,
    "stunned": 60,
    "wounded": 40,
    "severely_wounded": 20,
    "incapacitated": 10,
    "mortally_wounded": 1,
}
_PENALTIES: Mapping[Wound, int] = {
    "unharmed": 0,
    "stunned": 1,
    "wounded": 1,
    "severely_wounded": 2,
    "incapacitated": 3,
}
_STAR_WARS_WORSENS: Mapping[Wound, tuple[Wound, ...]] = {
    "wounded": ("wounded",),
    "severely_wounded": ("wounded",),
    "incapacitated": ("wounded", "incapacitated"),
    "mortally_wounded": ("incapacitated", "mortally_wounded"),
}
"""For each level, the hits that make it one worse."""


def least_margins(house: ClassicRules) -> dict[Wound, int]:
    """The margin of damage over resistance from which a hit is of each level."""
    first = 0 if house.preset == "star-wars" and house.tie_stuns else 1
    starts = (first, *(top + 1 for top in _HIGHEST_MARGINS.values()))
    return dict(zip((*_HIGHEST_MARGINS, WOUNDS[-1]), starts, strict=True))


def hit_level(damage: int, resistance: int, house: ClassicRules) -> Wound:
    """What this hit alone would do."""
    reached = [level for level, least in least_margins(house).items() if damage - resistance >= least]
    return reached[-1] if reached else "unharmed"


def after_hit(current: Wound, hit: Wound, house: ClassicRules) -> Wound:
    """The level of someone who was at `current`."""
    if WOUNDS.index(hit) > WOUNDS.index(current):
        return hit
    if house.preset == "star-wars":
        worsens = hit in _STAR_WARS_WORSENS.get(current, ())
    else:
        worsens = current != "dead" and hit != "unharmed" and (hit != "stunned" or house.stun_escalates)
    return WOUNDS[WOUNDS.index(current) + worsens]


def wound_penalty(level: Wound, house: ClassicRules, stuns: int = 0) -> int | None:
    """The dice that an action loses, or None for one who cannot act. Only Star Wars adds `stuns` to it."""
    if house.preset != "star-wars":
        return _PENALTIES.get(level)
    if level == "stunned":
        return max(stuns, 1)
    return _PENALTIES[level] + stuns if WOUNDS.index(level) < WOUNDS.index("incapacitated") else None


def body_level(left: int, most: int) -> Wound:
    """The level that goes with the Body Points left. The percentage is rounded up."""
    percent = -(-100 * left // most)
    return next((level for level, least in _LEAST_PERCENT_LEFT.items() if percent >= least), "dead")


def death_dn(rounds: int, house: ClassicRules) -> int:
    """What the dying must throw: the rounds that have passed in Star Wars, and elsewhere the minutes."""
    return rounds if house.preset == "star-wars" else rounds // _ROUNDS_A_MINUTE
