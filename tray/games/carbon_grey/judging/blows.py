"""Damage that has been thrown, on its way to those who must soak it."""

from collections.abc import Callable

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import Rolled, rolled
from tray.games.carbon_grey.model import GreySheet
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.games.d6.ruling import or_nobody
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import attacks
from tray.rules.carbon_grey.scales import Scale

ALONE = "alone"
"""The report of a victim who leaves nobody else in a blast. Its number is their sheet."""
RETURNED = "returned"
"""The report of a grenade that has been thrown back."""


def scale_of(sheet: GreySheet | None) -> Scale:
    """Whatever is not known to be a vehicle is of a character's scale."""
    vehicle = vehicle_of(sheet)
    return vehicle.scale if vehicle else "character"


def scale_tags(scale: Scale) -> tuple[str, ...]:
    """How a soak is told the scale of what struck."""
    return () if scale == "character" else (f"{scale}_scale",)


def caught(ruling: Ruling, victims: list[GreySheet]) -> list[GreySheet]:
    """Those whom a blast still reaches, now that one of them may have smothered it or flung it away."""
    alone = ruling.heard(ALONE)[:1]
    return [each for each in victims if each.id in alone] if alone else victims


def deal(
    ruling: Ruling,
    pool: cg.Pool,
    title: str,
    victims: list[GreySheet],
    tags_for: Callable[[GreySheet | None], tuple[str, ...]] = lambda victim: (),
) -> Rolled:
    """One throw of damage, which each victim soaks with the circumstances that `tags_for` gives them."""
    verdict, outcome = rolled(ruling, pool, title, use="damage", what="damage")
    if not outcome:
        return Rolled(verdict)
    spraying = "spray" in ruling.tags
    if not victims and ruling.task("damage"):
        ruling.note("Name those whom it strikes")
        return Rolled(verdict.headlined(f"{outcome.total} damage"), outcome)
    passed_on = (*consequences.carried(ruling), *["pulled"] * ("pulled" in ruling.tags))
    for victim in or_nobody(victims):
        tags = tuple(dict.fromkeys((*tags_for(victim), *passed_on)))
        if spraying:
            aware, driven = "surprised" not in ruling.tags, bool(vehicle_of(victim))
            spray = attacks.spray(outcome, aware=aware, in_vehicle=driven)
            consequences.follow(ruling, spray, [victim] if victim else [], tags)
        else:
            doubled = victim and victim.id in ruling.label.exceptional_against
            consequences.soak(
                ruling, victim, outcome.total * (attacks.EXCEPTIONAL_TIMES if doubled else 1), tags
            )
    if spraying:
        verdict = verdict.tallied(wild_matters=1 in ruling.faces("pool"))
    return Rolled(verdict.headlined(f"{outcome.total} damage"), outcome)
