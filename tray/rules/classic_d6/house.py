"""Classic D6's house rules: a preset, and what a table changes in it."""

from dataclasses import dataclass
from typing import Literal

from tray.rules.classic_d6.presets import ATTRIBUTES, PRESETS, OnOne, Preset
from tray.rules.settings import check_settings, setting

_AS_PRESET = {"preset": "As the preset has it"}
ON_ONE_WORDS = {
    "add": "Counts as 1",
    "cancel_highest": "Cancels the highest die",
    "complication": "Counts, with a mishap",
}


@dataclass(frozen=True, slots=True)
class ClassicRules:
    """Each field's metadata holds `about`, a line for a settings page."""

    preset: Literal["opend6", "star-wars", "mini-six"] = setting(
        "opend6", "The edition", words={name: each.title for name, each in PRESETS.items()}
    )
    attributes: Literal["preset", "space", "adventure", "fantasy", "star_wars", "mini_six"] = setting(
        "preset",
        "The attributes of a new sheet",
        words=_AS_PRESET | {name: ", ".join(each) for name, each in ATTRIBUTES.items()},
    )
    on_one: Literal["preset", OnOne] = setting("preset", "A Wild 1", words=_AS_PRESET | ON_ONE_WORDS)
    wild_on_damage: Literal["full", "explode_only", "off"] = setting(
        "full", "The Wild Die on damage and resistance"
    )
    character_points: Literal["preset", "none", "two", "five", "unlimited"] = setting(
        "preset", "Character Points that one roll may take", words=_AS_PRESET
    )
    body_points: Literal["off", "alone", "with_wound_levels"] = setting(
        "off", "OpenD6 and Mini Six: Body Points"
    )
    stun_escalates: bool = setting(True, "OpenD6 and Mini Six: a stun worsens an earlier injury")
    initiative_each_round: bool = setting(True, "OpenD6: initiative is thrown each round, not once a fight")
    tie_stuns: bool = setting(True, "Star Wars: damage that equals the resistance stuns")
    rolled_combat: bool = setting(False, "Mini Six: defences and Soak are rolled, not static")
    hero_point_doubles: bool = setting(False, "Mini Six: a Hero Point doubles the code instead of adding 6")

    def __post_init__(self) -> None:
        check_settings(self)

    @property
    def edition(self) -> Preset:
        """The preset's values."""
        return PRESETS[self.preset]

    @property
    def attribute_names(self) -> tuple[str, ...]:
        """Those that a new sheet starts with."""
        return ATTRIBUTES[self.edition.attributes if self.attributes == "preset" else self.attributes]

    @property
    def wild_one(self) -> OnOne:
        """What a Wild 1 does unless the GM says otherwise."""
        return self.edition.on_one if self.on_one == "preset" else self.on_one

    @property
    def static(self) -> bool:
        """Defences and Soak are fixed numbers."""
        return self.preset == "mini-six" and not self.rolled_combat

    @property
    def counts_body_points(self) -> bool:
        """Damage comes off Body Points. Star Wars has none."""
        return self.body_points != "off" and self.preset != "star-wars"

    @property
    def point_doubles(self) -> bool:
        """The point that is declared before a throw doubles the code. Otherwise it adds to the total."""
        return self.preset != "mini-six" or self.hero_point_doubles
