"""What a character gets as a game session starts, and may earn by its end."""

from collections.abc import Iterator

from tray.games.carbon_grey.model import GreyLabel, GreySheet
from tray.rules import Code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.hero_points import GRANTS, mission_hero_points, session_hero_points
from tray.table.model.game import Merit, Upkeep
from tray.table.model.verdicts import Effect

ADVICE = "The book suggests 3 to 10 each, and none for one who has switched sides in an Obligation."


def is_playing(sheet: GreySheet) -> bool:
    """A living player's character who is in the scene."""
    return sheet.kind == "character" and sheet.injury != "dead" and not sheet.away


def session_starts(sheets: list[GreySheet], house: cg.HouseRules, *, first: bool) -> Upkeep:
    """Pays what has not yet been paid this session. Unless this is its `first` start, nobody is topped up."""
    effects, prompts = [], []
    for sheet in filter(is_playing, sheets):
        unpaid = tuple(
            each for each in sheet.modifiers if each.effect in GRANTS and each.name not in sheet.used
        )
        granted = session_hero_points(unpaid)
        topped_up = mission_hero_points(sheet.hero_points, house=house) - sheet.hero_points if first else 0
        if points := topped_up + granted.pips:
            effects.append(Effect(sheet.id, "add", "hero_points", points))
        effects += [Effect(sheet.id, "include", "used", each.name) for each in unpaid]
        if granted.dice:
            step = cg.Step("amount", "hero_points", "", code=Code(granted.dice), unit="Hero Points")
            prompts.append(GreyLabel(kind="amount", targets=(sheet.id,), task=step))
    return Upkeep(effects, prompts)


def merits(sheet: GreySheet) -> Iterator[Merit]:
    """What earns Skill Points. The dead earn none."""
    if sheet.injury == "dead":
        return
    yield Merit("How well the party did", most=5, least=1, shared=True)
    yield from (Merit(each, shared=True) for each in ("Teamwork", "Fun"))
    yield from map(
        Merit, ("Tried", "In character", "Heroic", *filter(None, (sheet.quirk, *sheet.obligations)))
    )
