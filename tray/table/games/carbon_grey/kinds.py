"""The kinds of roll, and which of them a label means."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import abilities, flux_powers
from tray.rules.carbon_grey.lookups import MATERIALS
from tray.table.games.carbon_grey import attacks, checks, contests, flux, hazards, soaks, tables
from tray.table.games.carbon_grey.play import Play
from tray.table.games.carbon_grey.throwing import unjudged
from tray.table.games.game import Case
from tray.table.verdicts import Verdict


class Kind(NamedTuple):
    """`fields` are the label's fields that are set most; `topics` are what its `topic` may hold."""

    judge: Callable[[Play], Verdict]
    fields: tuple[str, ...]
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()


_ATTACK_TAGS = (
    "surprised",
    *abilities.circumstances(),
    "assisted",
    "pulled",
    "disarm",
    *attacks.MODES,
    "stationary",
    "indirect",
    "too_close",
    "enclosed",
    *attacks.AMMUNITION,
)
_SOAK_TAGS = (
    "bypass",
    "pulled",
    "blast",
    "grenade",
    "evading",
    "vehicle_scale",
    "grand_scale",
    "object",
    "structure",
)

KINDS: Mapping[str, Kind] = {
    "check": Kind(checks.check, ("skill", "dn", "targets"), ("assisted", "against_trauma", "fumes")),
    "opposed": Kind(contests.opposed, ("skill", "targets"), ("assisted",)),
    "attack": Kind(attacks.attack, ("targets", "range", "weapon"), _ATTACK_TAGS),
    "damage": Kind(
        attacks.damage,
        ("targets", "weapon", "code"),
        ("exceptional", "bypass", "pulled", "focus", "enclosed"),
    ),
    "soak": Kind(soaks.soak, ("dn",), _SOAK_TAGS, tuple(MATERIALS)),
    "mental_attack": Kind(checks.mental_attack, ("targets", "skill"), ("corrupt", "assisted")),
    "grapple": Kind(contests.grapple, ("targets",), ("assisted",)),
    "initiative": Kind(contests.initiative, ("skill",)),
    "healing": Kind(checks.healing, ("targets", "topic"), ("assisted", "mended"), checks.TREATMENTS),
    "hazard": Kind(hazards.hazard, ("topic", "amount"), ("assisted",), hazards.HAZARDS),
    "flux": Kind(flux.power, ("topic", "targets"), ("corrupt",), tuple(flux_powers.powers())),
    "pursuit": Kind(contests.pursuit, ("targets", "amount"), ("copilot", "engineer")),
    "ram": Kind(attacks.ram, ("targets", "amount"), ("stationary", "copilot", "engineer")),
    "repair": Kind(checks.repair, ("targets", "topic"), ("assisted",), checks.REPAIRS),
    "luck": Kind(tables.luck, ("dn",)),
    "table": Kind(tables.table, ("topic",), ("heavy", "steered"), tables.TABLES),
    "d66": Kind(tables.d66, ()),
    "amount": Kind(tables.amount, ("code",)),
}
FACE_ONLY = ("damage", "luck", "table", "d66", "amount")
"""The kinds in which the Wild Die is only a number."""
_BY_SKILL = {
    **dict.fromkeys(("brawl", "melee", "marksmanship", "throwing", "gunner"), "attack"),
    **dict.fromkeys(("drive", "pilot"), "pursuit"),
    "medical": "healing",
    "intimidation": "mental_attack",
    "repair_disable": "repair",
}


def kind_of(play: Play) -> str:
    """Unless it is named, what the other fields suggest: a target alone makes an attack."""
    said = play.label
    named = said.kind or next((name for name, kind in KINDS.items() if said.topic in kind.topics), None)
    if named:
        return named
    if said.weapon or said.range:
        return "attack"
    if not said.targets:
        return "check"
    if said.skill:
        return _BY_SKILL.get(said.skill, "opposed" if said.dn is None else "check")
    return "pursuit" if play.vehicle and play.target and play.target.kind == "vehicle" else "attack"


def judge(case: Case) -> Verdict:
    play = Play(case)
    kind = kind_of(play)
    if _no_longer_dying(play):
        return Verdict(kind=kind, title="Death check")
    try:
        verdict = KINDS[kind].judge(play)
    except RulesError as error:
        # The dice are still added up, and the note says what stands in the way of a verdict.
        play = Play(case)
        play.note(str(error), private=play.npc)
        verdict = unjudged(play, cg.Pool(Code()), label(kind), "plain" if kind in FACE_ONLY else "check")
    return play.finished(replace(verdict, kind=kind, title=play.label.title or verdict.title))


def _no_longer_dying(play: Play) -> bool:
    """A prompted death check lapses once its patient has been treated."""
    prompted = play.label.topic == "death_check" and play.roll.prompted and not play.roll.thrown
    hidden = play.roll.veil != "open" and play.roll.parent
    return bool(prompted and not hidden and play.who and play.who.injury != "mortally_wounded")
