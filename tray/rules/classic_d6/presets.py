"""What differs between the three editions, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

PresetName = Literal["opend6", "star-wars", "mini-six"]
OnOne = Literal["add", "cancel_highest", "complication"]

ATTRIBUTES: Mapping[str, tuple[str, ...]] = {
    "space": ("Agility", "Strength", "Mechanical", "Knowledge", "Perception", "Technical"),
    "adventure": ("Reflexes", "Coordination", "Physique", "Knowledge", "Perception", "Presence"),
    "fantasy": ("Agility", "Coordination", "Physique", "Intellect", "Acumen", "Charisma"),
    "star_wars": ("Dexterity", "Knowledge", "Mechanical", "Perception", "Strength", "Technical"),
    "mini_six": ("Might", "Agility", "Wit", "Charm"),
}
KNOWN_ATTRIBUTES = tuple(dict.fromkeys(name for names in ATTRIBUTES.values() for name in names))
STRONG = ("Strength", "Physique", "Might")
AGILE = ("Dexterity", "Agility", "Reflexes")
ALERT = ("Perception", "Acumen")

_SHARED_LADDER = {"very_easy": 5, "easy": 10, "moderate": 15, "difficult": 20}


@dataclass(frozen=True, slots=True, kw_only=True)
class Preset:
    """`ladder` has the highest DN of each difficulty, and `hardest` names all above. Budgets are in dice.

    `point` is what the edition calls the point that is declared before a throw. `initiative` lists the
    attributes that may set it, the likeliest first.
    """

    title: str
    attributes: str
    attribute_dice: int
    attribute_range: tuple[int, int]
    most_skill_dice: int
    character_points: int
    ladder: Mapping[str, int]
    hardest: str
    on_one: OnOne
    point: str
    tie_winner: Literal["initiator", "defender"]
    initiative: tuple[str, ...]
    scale_in_dice: bool
    scales: Mapping[str, int]


_SCALES_IN_DICE = {
    "character": 0,
    "speeder": 2,
    "walker": 4,
    "starfighter": 6,
    "capital": 12,
    "death_star": 24,
}

PRESETS: Mapping[str, Preset] = {
    "opend6": Preset(
        title="OpenD6",
        attributes="space",
        attribute_dice=18,
        attribute_range=(1, 5),
        most_skill_dice=3,
        character_points=5,
        ladder={**_SHARED_LADDER, "very_difficult": 25, "heroic": 30},
        hardest="legendary",
        on_one="cancel_highest",
        point="Fate Point",
        tie_winner="initiator",
        initiative=(*ALERT, *AGILE),
        scale_in_dice=False,
        scales={"rat": -9, "human": 0, "horse": 3, "car": 6, "tank": 10, "freighter": 50},
    ),
    "star-wars": Preset(
        title="Star Wars",
        attributes="star_wars",
        attribute_dice=18,
        attribute_range=(2, 4),
        most_skill_dice=2,
        character_points=5,
        ladder={**_SHARED_LADDER, "very_difficult": 30},
        hardest="heroic",
        on_one="cancel_highest",
        point="Force Point",
        tie_winner="initiator",
        initiative=(*ALERT, *AGILE),
        scale_in_dice=True,
        scales=_SCALES_IN_DICE,
    ),
    "mini-six": Preset(
        title="Mini Six",
        attributes="mini_six",
        attribute_dice=12,
        attribute_range=(1, 4),
        most_skill_dice=2,
        character_points=0,
        ladder={**_SHARED_LADDER, "very_difficult": 30},
        hardest="heroic",
        on_one="add",
        point="Hero Point",
        tie_winner="defender",
        initiative=(*AGILE, *ALERT),
        scale_in_dice=True,
        scales=_SCALES_IN_DICE,
    ),
}
