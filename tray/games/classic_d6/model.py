"""Classic D6's own fields of a sheet, a label and a tally."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from tray.games.d6.model import PoolLabel, PoolTally
from tray.rules.classic_d6.harm import Wound
from tray.rules.classic_d6.pools import MOST_HERO_POINTS
from tray.rules.classic_d6.presets import AGILE, ALERT, STRONG, OnOne
from tray.table.model.campaign import Campaign
from tray.table.model.fields import Count, Few, Name, Names, Number, Small, Text
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Cost, Sheet
from tray.table.model.values import MOST, Value
from tray.table.model.verdicts import Verdict

NAME = "classic-d6"
CHARACTER_POINT, FATE_POINT = Cost("character_points"), Cost("fate_points")
MOST_ATTRIBUTES, MOST_SKILLS, MOST_WEAPONS, MOST_ACTIONS = 20, 150, 20, 99

_Declared = Annotated[int, Meta(ge=0, le=MOST_HERO_POINTS)]
StaticName = Literal["dodge", "block", "parry", "soak"]


class Trait(Value, frozen=True, omit_defaults=False):
    """An attribute or a skill. A skill's code includes its `attribute`. An empty code is not known.

    A specialisation is named after its skill, as in "Blaster: carbine", and an advanced skill "(A) Medicine".
    """

    name: Name
    code: Name = ""
    attribute: Name = ""


class ClassicWeapon(Value, frozen=True, omit_defaults=False):
    """With no `skill`, the likeliest on the sheet is used. `difficulty` is Star Wars' DN in melee."""

    name: Name
    damage: Name = ""
    adds_str: bool = False
    skill: Name = ""
    melee: bool = False
    energy: bool = False
    difficulty: Few | None = None


class ThrownDefence(Value, frozen=True, omit_defaults=False):
    """A dodge or a parry that still holds. One `carried` from the last round ends on the next turn.

    In Mini Six, one that was `undeclared` costs a further die on the round's other actions.
    """

    total: Number
    full: bool = False
    carried: bool = False
    undeclared: bool = False


class ClassicSheet(Sheet, frozen=True, tag=NAME):
    """An attribute, a skill or a weapon may be given as text, such as "Blaster 4D" or "Knife STR+1D"."""

    COUNTERS: ClassVar[Mapping[str, int]] = dict.fromkeys(
        ("character_points", "fate_points", "body_lost", "actions_taken"), 0
    )
    PURSES: ClassVar[Mapping[str, str]] = {
        "character_points": "Character Point",
        "fate_points": "Fate, Force or Hero Point",
    }
    WORDS: ClassVar[Mapping[str, str]] = {**Sheet.WORDS, "adds_str": "adds Strength"}
    ALWAYS_EXPORTED = Sheet.ALWAYS_EXPORTED | {"attributes", "character_points", "fate_points"}
    BUILT = Sheet.BUILT | {
        "attributes",
        "skills",
        "resists_with",
        "initiative_with",
        "weapons",
        "physical_armour",
        "energy_armour",
        "scale",
        "move",
        "gear",
    }
    CONDITION = frozenset(
        {"wound", "body_lost", "stunned_for", "stuns", "conscious", "rounds_dying", "prone", "reeling"}
        | {"actions", "actions_taken", "dodge", "parry", "doubled", "used"}
    )

    attributes: Annotated[tuple[Trait, ...], Meta(max_length=MOST_ATTRIBUTES)] = ()
    skills: Annotated[tuple[Trait, ...], Meta(max_length=MOST_SKILLS)] = ()
    resists_with: Annotated[Name, Meta(description="Left empty: Strength, Physique or Might.")] = ""
    initiative_with: Annotated[Name, Meta(description="Left empty: the preset's attribute.")] = ""
    weapons: Annotated[tuple[ClassicWeapon, ...], Meta(max_length=MOST_WEAPONS)] = ()
    physical_armour: Name = ""
    energy_armour: Annotated[Name, Meta(description="For Star Wars. Left empty: as physical_armour.")] = ""
    static: Annotated[dict[StaticName, Count], Meta(description="Mini Six's, in place of the codes'.")] = (
        field(default_factory=dict)
    )
    scale: Annotated[Small, Meta(description="In points for OpenD6, and otherwise in dice.")] = 0
    move: Count | None = None
    gear: Text = ""

    character_points: Count = 0
    fate_points: Annotated[Count, Meta(description="Fate, Force or Hero Points.")] = 0
    force_sensitive: bool = False
    advanced: Annotated[bool, Meta(description="It has bought a pip, and so has left its budget.")] = False
    raised: Annotated[
        tuple[Name, ...],
        Meta(
            max_length=MOST_SKILLS + MOST_ATTRIBUTES,
            description="What has gained a pip since the last session.",
        ),
    ] = ()

    wound: Wound = "unharmed"
    body_points: Annotated[int, Meta(ge=1, le=MOST)] | None = None
    body_lost: Count = 0
    stunned_for: Annotated[
        tuple[Few, ...], Meta(max_length=40, description="For each stun, the rounds that it still lasts.")
    ] = ()
    stuns: Annotated[Count, Meta(description="Star Wars: the stuns since the last rest.")] = 0
    conscious: Annotated[bool, Meta(description="Although incapacitated.")] = False
    rounds_dying: Count = 0
    prone: bool = False
    reeling: Annotated[bool, Meta(description="Star Wars: a wound has ended this round's actions.")] = False
    actions: Annotated[int, Meta(ge=1, le=MOST_ACTIONS, description="Declared for this round.")] = 1
    actions_taken: Annotated[Count, Meta(description="Thrown this round, reactions included.")] = 0
    dodge: ThrownDefence | None = None
    parry: ThrownDefence | None = None
    doubled: Annotated[bool, Meta(description="A point doubles every roll of this round.")] = False
    used: Annotated[Names, Meta(description="What may be done once a fight or a session, and has been.")] = ()

    @property
    def spends_points(self) -> bool:
        """In this game NPCs have points of their own too."""
        return True

    def following(self, old: Self) -> Self:
        """If one attribute has been renamed, its skills, resistance and initiative follow the new name."""
        sheet = super().following(old)
        before, after = ([each.name for each in traits] for traits in (old.attributes, self.attributes))
        renamed = {was: now for was, now in zip(before, after, strict=False) if was not in after}
        if len(before) != len(after) or len(renamed) != 1:
            return sheet
        # What went by its usual name keeps its job under the new one.
        resists = self.resists_with or next((e for e in STRONG if e in before), "")
        leads = self.initiative_with or next((e for e in (*ALERT, *AGILE) if e in before), "")
        return replace(
            sheet,
            skills=tuple(replace(e, attribute=renamed.get(e.attribute, e.attribute)) for e in self.skills),
            resists_with=renamed.get(resists, self.resists_with),
            initiative_with=renamed.get(leads, self.initiative_with),
        )


class ClassicCampaign(Campaign, frozen=True, tag=NAME):
    """Classic D6's scene has only its round."""


class ClassicLabel(PoolLabel, frozen=True):
    """Any roll of Classic D6."""

    FOR_PLAYERS = PoolLabel.FOR_PLAYERS | {"weapon", "range", "full", "fate_points"}
    BEFORE_THE_THROW = frozenset({"full", "fate_points"})
    READ_FROM_SHEETS = PoolLabel.READ_FROM_SHEETS | {"weapon"}
    SHOWN_WITHOUT_DN = PoolLabel.SHOWN_WITHOUT_DN | {"weapon", "full", "fate_points"}
    WORDS: ClassVar[Mapping[str, str]] = {
        **PoolLabel.WORDS,
        "full": "full defence",
        "fate_points": "points before the throw:",
        "attacker_scale": "the attacker's scale",
    }

    weapon: Name | None = None
    range: Name | None = None
    cover: Annotated[Few | None, Meta(description="Added to an attack's DN.")] = None
    full: Annotated[bool, Meta(description="A defence that is the round's only action.")] = False
    fate_points: Annotated[_Declared | None, Meta(description="Fate, Force or Hero Points spent on it.")] = (
        None
    )
    damage: Annotated[Number | None, Meta(description="The total that a resistance roll is against.")] = None
    energy: Annotated[bool, Meta(description="The damage that is resisted is of energy.")] = False
    attacker_scale: Small | None = None

    def again(self) -> Self:
        """Points are declared afresh for each roll."""
        return replace(super().again(), fate_points=None)


class ClassicTally(PoolTally, frozen=True):
    """The table's rule for the Wild Die on this roll, before any word of the GM's."""

    explodes: bool = True
    on_one: OnOne | None = None


class ClassicRoll(Roll[ClassicLabel, ClassicSheet, ClassicCampaign, ClassicTally], frozen=True, tag=NAME):
    """A roll of Classic D6."""


ClassicVerdict = Verdict[ClassicLabel, ClassicTally]
