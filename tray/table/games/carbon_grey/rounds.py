"""What comes due with a new round, the end of a fight and the end of a game session."""

from collections.abc import Iterator
from contextlib import suppress

from tray.rules import Code, RulesError, parse_code
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.contests import initiative_pool
from tray.rules.carbon_grey.hero_points import mission_hero_points, session_hero_points
from tray.rules.carbon_grey.surges import corruption_step, soothe, surge_step
from tray.rules.carbon_grey.vehicle_hits import fire_step
from tray.table.campaign import Campaign
from tray.table.games.carbon_grey.pools import has_skill
from tray.table.games.carbon_grey.sheets import ruled, vehicle_of
from tray.table.games.carbon_grey.summaries import is_down
from tray.table.games.game import Due
from tray.table.games.house import house_of
from tray.table.labels import Label
from tray.table.sheets import FOES, PARTY, Sheet
from tray.table.verdicts import Effect, Lead

_MOST_SIDES = 12


def advance(to: str, campaign: Campaign, sheets: list[Sheet]) -> Due:
    house = house_of(cg.HouseRules, campaign.rules)
    present = [sheet for sheet in sheets if not sheet.away]
    # What was set up before the first round holds for it.
    ending = sheets if campaign.round or to != "next_round" else []
    effects = [effect for sheet in ending for effect in _round_ends(sheet, fight_ends=to != "next_round")]
    if to == "next_session":
        effects += [effect for sheet in sheets for effect in _session_ends(sheet, house)]
        return Due(effects, [lead for sheet in sheets for lead in _session_rolls(sheet, house)])
    prompts = [
        Lead("", Label(kind="table", topic="death_check", who=sheet.id))
        for sheet in present
        if sheet.injury == "mortally_wounded" and campaign.round
    ]
    if to != "next_round":
        return Due(effects, prompts)
    for sheet in present:
        prompts += _lasting_damage(sheet, house)
        effects += [Effect(sheet.id, "set", "continuous_rounds", max(sheet.continuous_rounds - 1, 0))]
    return Due(effects, prompts, _sides(present, "reflex" if campaign.round else "instinct", house))


def _round_ends(sheet: Sheet, *, fight_ends: bool) -> Iterator[Effect]:
    stun = 0 if fight_ends else max(sheet.stun_rounds - 1, 0)
    lasting = {each.name for each in sheet.modifiers if each.once_per == "session"}
    fields: dict[str, object] = {
        "actions": 1,
        "stun_rounds": stun,
        "used": [name for name in sheet.used if name in lasting],
        "full_defence": sheet.full_defence and not fight_ends,
    }
    fields |= {
        name: "none" for name in ("injury", "trauma") if getattr(sheet, name) == "stunned" and not stun
    }
    return (Effect(sheet.id, "set", name, value) for name, value in fields.items())


def _lasting_damage(sheet: Sheet, house: cg.HouseRules) -> Iterator[Lead]:
    if sheet.continuous and sheet.continuous_rounds and sheet.injury != "dead":
        step = cg.Step("damage", "continuous", "", code=parse_code(sheet.continuous))
        tags = ("bypass",) if sheet.continuous_bypass else ()
        yield Lead("", Label(kind="damage", targets=(sheet.id,), tags=tags), step)
    vehicle = vehicle_of(sheet)
    if vehicle and "fire" in vehicle.faults and not vehicle.destroyed:
        fire = fire_step(house=house)
        if fire.total is None:
            yield Lead("", Label(kind="damage", targets=tuple(filter(None, [sheet.operator]))), fire)
        else:
            yield Lead("", Label(kind="soak", who=sheet.operator, dn=fire.total, title="Soak the fire"))


def _sides(present: list[Sheet], skill: str, house: cg.HouseRules) -> tuple[Label, ...]:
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
        labels.append(Label(kind="initiative", topic=side, who=who, skill=skill))
    return tuple(labels)


def _session_ends(sheet: Sheet, house: cg.HouseRules) -> Iterator[Effect]:
    yield Effect(sheet.id, "set", "used", [])
    yield Effect(sheet.id, "set", "healed_today", False)
    if sheet.kind == "character":
        topped_up = mission_hero_points(sheet.hero_points, house=house) - sheet.hero_points
        yield Effect(sheet.id, "add", "hero_points", topped_up + _granted(sheet).pips)


def _granted(sheet: Sheet) -> Code:
    with suppress(RulesError):
        return session_hero_points(cg.Sheet(modifiers=sheet.modifiers))
    return Code()


def _session_rolls(sheet: Sheet, house: cg.HouseRules) -> Iterator[Lead]:
    if sheet.kind != "character" or sheet.injury == "dead" or sheet.away:
        return
    if corruption_step(sheet.corruption):
        yield Lead("", Label(kind="table", topic="corruption", who=sheet.id))
    if dice := _granted(sheet).dice:
        step = cg.Step("amount", "hero_points", "", code=Code(dice), unit="Hero Points")
        yield Lead("", Label(kind="amount", targets=(sheet.id,)), step)


def scene_prompts(before: Campaign, after: Campaign) -> tuple[Lead, ...]:
    surges = surge_step(after.surge) and not surge_step(before.surge)
    return (Lead("", Label(kind="table", topic="surge")),) if surges else ()


def calm(sheet: Sheet, campaign: Campaign) -> tuple[Effect, ...]:
    try:
        soothe(cg.Sheet(sheet.codes, npc=sheet.kind != "character"), campaign.surge)
    except RulesError:
        return ()
    return Effect(sheet.id, "add", "hero_points", -1), Effect(None, "add", "surge", -1)
