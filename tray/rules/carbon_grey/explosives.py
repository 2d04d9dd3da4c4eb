"""Blasts, gas and things that may go off."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from tray.rules.carbon_grey.armoury import WEAPONS
from tray.rules.carbon_grey.degrees import BAD_FAILURES, Degree
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.sheets import Sheet
from tray.rules.carbon_grey.steps import Consequence, Step, amount_step, check_step, table_step
from tray.rules.carbon_grey.weapons import Weapon
from tray.rules.codes import MAX_DICE, Code, CodeLike, parse_code
from tray.rules.inputs import look_up, need_faces, need_number
from tray.rules.prompts import Choice, Option, label

NITROGLYCERIN = Weapon("Nitroglycerin", "6D", "throwing", properties=("volatile", "explosive"))
ENCLOSED_SPACE = Modifier("Enclosed space", "flat", 1, ("damage",))
HANDLE_NITROGLYCERIN = check_step(
    "handle_nitroglycerin",
    ("demolitions",),
    15,
    Consequence(
        "careless", "It is at risk", (table_step("ignites", "Each round, throw the Wild Die: 1 sets it off"),)
    ),
)

TANK_DURABILITY = Code(3)
"""A flamethrower's durability, which stands for that of any Volatile weapon."""
FRESH_SMOKE_DICE = 3
_DYNAMITE = "Dynamite"
BREEZES = {"light_breeze": ("2D", 1), "strong_breeze": ("1D", 1)}
_STILL_AIR = ("2D", 10)
_GASES = {
    "tear": (20, Consequence("stunned", "Stunned for 1D rounds", (amount_step("stun", "1D", "rounds"),))),
    "mustard": (30, Consequence("mortally_wounded", "Mortally wounded")),
}


@dataclass(frozen=True, slots=True)
class Reaction:
    """One victim's answer to a blast. Pass `soak` to `soak_pool`; `times` multiplies their damage."""

    text: str
    basic_action: bool = False
    prone: bool = False
    soak: tuple[Modifier, ...] = ()
    times: int = 1
    spares_others: bool = False
    hero_points_spent: int = 0
    steps: tuple[Step, ...] = ()


def blast_reactions(
    sheet: Sheet, *, grenade: bool, moved: bool, hero_points: int = 0, thrower_total: int = 0
) -> dict[str, Reaction]:
    """The reactions open to this victim, who may take one."""
    reactions = {
        "stand": Reaction("No reaction"),
        "drop": Reaction(
            "Fall prone: +1D soak", prone=True, soak=(Modifier("Dropped", "dice", 1, ("soak",)),)
        ),
    }
    if not moved or sheet.full_defence:
        dive = Modifier("Dived", "add_code", on=("soak",), source="reflex")
        reactions["dive"] = Reaction("Dive prone: add Reflex to soak", True, True, (dive,))
    if grenade and not moved:
        reactions["smother"] = Reaction("Take double damage and spare the rest", times=2, spares_others=True)
    if grenade and hero_points > 0:
        away = Consequence(
            "returned", "The grenade is flung away", (amount_step("return", "1D+10", "metres"),)
        )
        step = check_step("return_grenade", ("reflex",), thrower_total, on_success=away)
        reactions["return"] = Reaction(
            "Spend a Hero Point to throw it back", True, hero_points_spent=1, steps=(step,)
        )
    return reactions


def blast_choice(sheet: Sheet, reactions: dict[str, Reaction]) -> Choice:
    """The `reactions` as a choice for the victim's player, or for the GM."""
    options = tuple(Option(name, label(name), reaction.text) for name, reaction in reactions.items())
    return Choice("blast", "gm" if sheet.npc else "player", "A blast: react?", options)


def behind_barrier(damage: CodeLike, durability: CodeLike, *, openings: bool = False) -> Code:
    """The damage that gets through; 0D if the barrier stops it."""
    damage, durability = parse_code(damage), parse_code(durability)
    if openings:
        return Code(damage.dice - 1, damage.pips) if damage.dice > 1 else Code()
    if 2 * durability.in_pips > damage.in_pips:
        return Code()
    return Code.from_pips(damage.in_pips - durability.in_pips)


def dynamite(sticks: int, *, house: HouseRules = DEFAULT_RULES) -> Weapon:
    """So many sticks, set off together."""
    ranges_m, radius_m = WEAPONS["fragmentation_grenade"].ranges_m, house.tables.dynamite_radius_m
    stick = Weapon(
        _DYNAMITE, "6D", "throwing", ranges_m, properties=("anti_vehicle", "scatter"), radius_m=radius_m
    )
    return bundled(stick, sticks)


def comes_in_sticks(weapon: Weapon) -> bool:
    """Whether several can be set off together, as dynamite and nitroglycerin can."""
    return weapon.name in (_DYNAMITE, NITROGLYCERIN.name)


def bundled(stick: Weapon, sticks: int) -> Weapon:
    """Each further stick adds 1D and a metre."""
    code = parse_code(stick.damage)
    further = need_number(sticks, "The number of sticks", 1, MAX_DICE - code.dice + 1) - 1
    damage = Code(code.dice + further, code.pips)
    return replace(stick, damage=str(damage), radius_m=(stick.blast_m or 0) + further)


def gas(kind: str) -> Step:
    """The roll for each round in tear or mustard gas."""
    dn, failure = look_up(_GASES, kind, "gas")
    return check_step(f"{kind}_gas", ("stamina", "grit"), dn, failure)


def gas_cloud(wind: Collection[str]) -> Step:
    """How long gas or smoke hangs, in the first of `BREEZES` that is in `wind` or else in still air."""
    code, times = next((BREEZES[each] for each in BREEZES if each in wind), _STILL_AIR)
    return amount_step("gas_cloud", code, "minutes", times)


def smoke(dice: int) -> Modifier:
    """What an attack into, through or out of smoke loses."""
    return Modifier("Smoke", "dice", -dice, ("attack",))


def thinned(smoke_dice: int, *, windy: bool) -> int:
    """Smoke, a round later."""
    return max(smoke_dice - (2 if windy else 1), 0)


def detonates(weapon: Weapon, degree: Degree | None) -> bool:
    """A Volatile weapon goes off on a catastrophic failure, and nitroglycerin on an exceptional one too."""
    if weapon.name == NITROGLYCERIN.name:
        return degree in BAD_FAILURES
    return "volatile" in weapon.properties and degree == "catastrophic_failure"


def ignites(wild_faces: Iterable[int]) -> bool:
    """For careless nitroglycerin, and for Volatile weapons and gas-filled craft in a fire: any Wild 1."""
    return 1 in need_faces(wild_faces)
