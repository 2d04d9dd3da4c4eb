"""A character, an NPC or a vehicle. A name alone is enough; each game reads the fields that it knows."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, final

from msgspec import Meta, field
from msgspec.structs import replace

from tray.rules.carbon import Catalyst
from tray.rules.carbon_grey import Injury, Modifier, Trauma, Vehicle, Weapon
from tray.table.changes import MOST, Record, Shelf
from tray.table.fields import Count, Few, Id, Line, Name, Names, Number, Small

MOST_SHEETS = 200
MOST_SHEET_BYTES = 20_000
PARTY, FOES = "Party", "Foes"


@final
class Sheet(Record, frozen=True):
    """Weapons, modifiers, armour and catalysts may be given by the name of a ready-made one."""

    SHELF: ClassVar[Shelf] = "sheet"
    # Hero Points may go below 0 when an award is undone after it was spent. The view warns of that.
    COUNTERS: ClassVar[Mapping[str, int]] = {
        "hero_points": -MOST,
        "skill_points": 0,
        "corruption": 0,
        "fatigue": 0,
        "death_checks": 0,
        "life": -MOST,
    }

    campaign: int = 0
    name: Name = ""
    kind: Literal["character", "npc", "vehicle"] = "character"
    side: Annotated[Name, Meta(description="For initiative. Left empty: Party, or Foes.")] = ""
    dice: Annotated[Name, Meta(description="The name under which its dice were taught, if another.")] = ""
    seen: Annotated[bool, Meta(description="The players know this NPC or vehicle by name.")] = False
    away: Annotated[bool, Meta(description="Not in the scene: no initiative, and no gift.")] = False
    notes: Annotated[str, Meta(max_length=4000)] = ""

    # Carbon Grey.
    codes: Annotated[dict[Name, Name], Meta(description="Attributes, and skills without theirs.")] = field(
        default_factory=dict
    )
    extra_skills: Annotated[dict[Name, Name], Meta(description="Each added skill's attribute.")] = field(
        default_factory=dict
    )
    printed_defences: dict[Literal["surprised", "ready", "psyche"], Few] = field(default_factory=dict)
    armour: Names = ()
    exempt_armour: Names = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20)] = ()
    ammunition: Annotated[dict[Name, Count], Meta(description="By weapon; 0 is empty.")] = field(
        default_factory=dict
    )
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=40)] = ()
    used: Annotated[Names, Meta(description="Modifiers used up for this round or session.")] = ()
    powers: Annotated[Names, Meta(description="Flux powers now maintained on it.")] = ()
    cannon_fodder: bool = False
    hero_points: Number = 6
    skill_points: Count = 0
    corruption: Count = 0
    injury: Injury = "none"
    death_checks: Annotated[Count, Meta(description="Survived since the mortal wound.")] = 0
    stun_rounds: Count = 0
    trauma: Trauma = "none"
    trauma_lasts: Line = ""
    fatigue: Count = 0
    prone: bool = False
    full_defence: bool = False
    actions: Annotated[Few, Meta(description="Basic actions declared this round.")] = 1
    continuous: Annotated[Name, Meta(description="Damage at the start of each round.")] = ""
    continuous_rounds: Count = 0
    continuous_bypass: bool = False
    healed_today: bool = False
    vehicle: Vehicle | None = None
    operator: Id | None = None

    # Carbon.
    talents: dict[Name, Annotated[int, Meta(ge=0, le=6)]] = field(default_factory=dict)
    statuses: Annotated[dict[Name, Small], Meta(description="A hindering one is negative.")] = field(
        default_factory=dict
    )
    catalysts: Annotated[tuple[Catalyst, ...], Meta(max_length=20)] = ()
    life: Number = 16
    most_life: Annotated[int, Meta(ge=1, le=MOST)] = 16
    guard_success: Annotated[Small, Meta(description="Added to the success die of actions against it.")] = 0
    guard_degree: Annotated[Small, Meta(description="Added to the degree die of actions against it.")] = 0

    @property
    def known(self) -> bool:
        return self.kind == "character" or self.seen

    @property
    def on_side(self) -> str:
        return self.side or (PARTY if self.kind == "character" else FOES)

    @property
    def public(self) -> bool:
        """Players may read all of it but its notes."""
        return self.kind == "character" or (self.kind == "vehicle" and self.seen and self.side == PARTY)

    def snapshot(self) -> "Sheet":
        """What a roll keeps of it."""
        return replace(self, notes="", seen=False)
