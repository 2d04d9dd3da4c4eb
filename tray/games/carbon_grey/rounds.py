"""What comes due with a new round, the end of a fight and the end of a game session."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tray.games.carbon_grey import lasting
from tray.games.carbon_grey.growth.sessions import is_playing, session_starts
from tray.games.carbon_grey.judging.pools import has_skill
from tray.games.carbon_grey.model import GreyCampaign, GreyLabel, GreySheet
from tray.games.carbon_grey.sheets.conditions import after_the_round, is_down, without_stun
from tray.games.carbon_grey.sheets.passing import without_flux
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.findings import setting
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.contests import initiative_pool
from tray.rules.carbon_grey.hero_points import GRANTS
from tray.rules.carbon_grey.surges import SURGE_AT, corruption_step
from tray.table.model.game import Upkeep
from tray.table.model.house import house_of
from tray.table.model.sheets import FOES, PARTY
from tray.table.model.verdicts import Effect

_MOST_SIDES = 12


def upkeep(to: str, campaign: GreyCampaign, sheets: list[GreySheet]) -> Upkeep:
    """What ends with the old round, and what is due with the new one or with the session."""
    house, fight_ends = house_of(cg.HouseRules, campaign.rules), to != "next_round"
    if to == "start_of_session":
        return session_starts(sheets, house, first=campaign.ended)
    present = [sheet for sheet in sheets if not sheet.away]
    holds = {} if fight_ends else lasting.grapples(present)
    effects = list(lasting.smoke_clears(campaign, fight_ends=fight_ends))
    effects += lasting.chase_lapses(campaign, present)
    for sheet in sheets:
        # What was set up before the first round holds for it.
        if campaign.round or fight_ends:
            effects += _round_ends(sheet, fight_ends=fight_ends)
        effects += lasting.flux_wears_off(sheet, fight_ends=fight_ends)
        effects += setting(sheet, grappling=holds.get(sheet.id))
    effects += lasting.surge_runs_down(campaign, sheets, fight_ends=fight_ends)
    if to in ("end_of_session", "next_session"):
        effects += [effect for sheet in sheets for effect in _session_ends(sheet)]
        rested = [replace(sheet, used=()) for sheet in sheets]
        start = session_starts(rested, house, first=True) if to == "next_session" else Upkeep()
        return Upkeep([*effects, *start.effects], [*_corruption_checks(sheets), *start.prompts])
    prompts = [
        GreyLabel(kind="table", table="death_check", who=sheet.id)
        for sheet in present
        if sheet.injury == "mortally_wounded" and campaign.round
    ]
    if fight_ends:
        return Upkeep(effects, prompts)
    prompts += (*lasting.surge_rolls(campaign, present, house), *lasting.waking_rolls(present, house))
    prompts += [GreyLabel(kind="grapple", who=who, targets=(held,)) for who, held in holds.items()]
    for sheet in present:
        prompts += (*lasting.lasting_damage(sheet, present, house), *lasting.danger_rolls(sheet, house))
        effects += setting(sheet, continuous_rounds=max(sheet.continuous_rounds - 1, 0))
    return Upkeep(effects, prompts, _sides(present, "reflex" if campaign.round else "instinct", house))


def _round_ends(sheet: GreySheet, *, fight_ends: bool) -> Iterator[Effect]:
    periods = ("session",) if fight_ends else ("session", "fight")
    still_used = {each.name for each in sheet.modifiers if each.once_per in periods or each.effect in GRANTS}
    fields: dict[str, object] = {
        "actions": 1,
        "spare_actions": 0,
        "moved": False,
        "used": [name for name in sheet.used if name in still_used],
        "full_defence": False,
        "pinned": False,
        **after_the_round(sheet, fight_ends=fight_ends),
    }
    if fight_ends:
        fields |= {"exposed": None, "aiming": False}
    if sheet.runs_for and sheet.vehicle and "stalling" in sheet.vehicle.faults:
        fields["runs_for"] = 0 if fight_ends else sheet.runs_for - 1
    yield from setting(sheet, **fields)


def _sides(present: list[GreySheet], skill: str, house: cg.HouseRules) -> tuple[GreyLabel, ...]:
    """Each side's best member throws. A side whose sheets give no code throws what it likes."""
    sides: dict[str, dict[str, cg.Sheet]] = {PARTY: {}}
    for sheet in present:
        if sheet.kind != "vehicle" and not is_down(sheet):
            sides.setdefault(sheet.on_side, {})[str(sheet.id)] = ruled(sheet, house)
    if len(sides) == 1:
        sides[FOES] = {}
    labels = []
    for side, members in list(sides.items())[:_MOST_SIDES]:
        able = {number: sheet for number, sheet in members.items() if has_skill(sheet, skill)}
        who = int(next(iter(members))) if len(members) == 1 else None
        with suppress(RulesError):
            who = int(initiative_pool(able, ready=skill == "reflex", house=house)[0])
        labels.append(GreyLabel(kind="initiative", side=side, who=who, skill=skill))
    return tuple(labels)


def _session_ends(sheet: GreySheet) -> Iterator[Effect]:
    yield from setting(sheet, **(without_stun(sheet) | without_flux(sheet)))
    yield Effect(sheet.id, "set", "used", [])
    yield Effect(sheet.id, "set", "healed_today", False)


def _corruption_checks(sheets: list[GreySheet]) -> list[GreyLabel]:
    return [
        GreyLabel(kind="table", table="corruption", who=sheet.id)
        for sheet in sheets
        if is_playing(sheet) and corruption_step(sheet.corruption)
    ]


def scene_prompts(before: GreyCampaign, after: GreyCampaign) -> tuple[GreyLabel, ...]:
    """Calls for a surge when the GM raises the Surge Count to the point at which one comes."""
    surges = before.surge < SURGE_AT <= after.surge
    return (GreyLabel(kind="table", table="surge"),) if surges else ()
