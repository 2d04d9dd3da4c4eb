"""The Wild Die: a 6 is an Advantage, a 1 a Complication, and someone chooses one option."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from tray.rules.carbon_grey.degrees import DEGREES, FAILURES, SUCCESSES, Degree
from tray.rules.carbon_grey.flux_effects import FLUX_EFFECTS
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.inputs import RulesError, count, need_face, need_name, shown
from tray.rules.prompts import Choice, Option, label

Event = Literal["advantage", "complication"]


@dataclass(frozen=True, slots=True)
class WildEffect:
    """What one option does. For "explode", `degree` is the one before the further throws."""

    option: str
    degree: Degree | None
    hero_points: int = 0
    ally_points: int = 0
    setback: bool = False


@dataclass(frozen=True, slots=True)
class _Row:
    event: Event
    label: str
    steps: Mapping[Degree, Degree]
    further_steps: Mapping[Degree, Degree] | None = None


def _unchanged(degrees: tuple[Degree, ...]) -> dict[Degree, Degree]:
    return {degree: degree for degree in degrees}


_OPTIONS = {
    "upgrade": _Row(
        "advantage",
        "Upgrade",
        {"ordinary_success": "exceptional_success"},
        {"partial_success": "ordinary_success"},
    ),
    "bank": _Row("advantage", "Bank", _unchanged(SUCCESSES)),
    "explode": _Row("advantage", "Explode", _unchanged(FAILURES)),
    "partial": _Row("advantage", "Scrape through", dict.fromkeys(FAILURES, "partial_success")),
    "gift": _Row("advantage", "Gift", _unchanged(DEGREES)),
    "setback": _Row("complication", "Setback", _unchanged(DEGREES)),
    "downgrade": _Row(
        "complication",
        "Downgrade",
        {"ordinary_success": "partial_success"},
        {"exceptional_success": "ordinary_success"},
    ),
    "fail": _Row("complication", "Fail", dict.fromkeys(SUCCESSES, "ordinary_failure")),
    "worsen": _Row(
        "complication",
        "Worsen",
        {"ordinary_failure": "exceptional_failure", "exceptional_failure": "catastrophic_failure"},
    ),
}


def wild_event(face: int) -> Event | None:
    """An Advantage for a 6, a Complication for a 1, and None for any other face."""
    events: dict[int, Event] = {6: "advantage", 1: "complication"}
    return events.get(need_face(face))


def wild_effects(
    degree: Degree | None,
    event: Event,
    *,
    succeeded: bool | None = None,
    npc: bool = False,
    house: HouseRules = DEFAULT_RULES,
) -> tuple[WildEffect, ...]:
    """The options on offer, with what each would do.

    A roll with no degree (soak, initiative, no DN yet) gets only options that leave the degree alone, as
    far as `succeeded` allows.
    """
    need_name(event, get_args(Event), "Wild Die event")
    if degree is not None:
        need_name(degree, DEGREES, "degree")
    effects = []
    for option, row in _OPTIONS.items():
        steps = {**row.steps, **((house.wild_step_any and row.further_steps) or {})}
        if row.event != event or not _offered(steps, degree, succeeded):
            continue
        after = steps[degree] if degree else None
        priced_as = "worsen_exceptional" if (option, degree) == ("worsen", "exceptional_failure") else option
        points = 0 if npc else getattr(house.wild_hp, priced_as)
        own, ally = (0, points) if option == "gift" else (points, 0)
        setback = option == "setback" or after == "partial_success"
        effects.append(WildEffect(option, after, own, ally, setback))
    if house.flux_effects:
        effects += [
            WildEffect(option, degree, setback=degree == "partial_success")
            for option, flux in FLUX_EFFECTS.items()
            if flux.event == event
        ]
    return tuple(effects)


def _offered(steps: Mapping[Degree, Degree], degree: Degree | None, succeeded: bool | None) -> bool:
    if degree:
        return degree in steps
    possible = DEGREES if succeeded is None else SUCCESSES if succeeded else FAILURES
    return all(steps.get(each) == each for each in possible)


def wild_options(
    degree: Degree, event: Event, *, npc: bool = False, house: HouseRules = DEFAULT_RULES
) -> Choice:
    """The choice that the event offers on a roll of that degree."""
    return as_choice(wild_effects(degree, event, npc=npc, house=house), degree, event, npc)


def wild_choice(
    degree: Degree, event: Event, option: str, *, npc: bool = False, house: HouseRules = DEFAULT_RULES
) -> WildEffect:
    """What one option does to a roll of that degree. Raises if it is not on offer."""
    return chosen(wild_effects(degree, event, npc=npc, house=house), option)


def chosen(effects: tuple[WildEffect, ...], option: str) -> WildEffect:
    """The effect of that option. Raises, with the list of options, if it is not among `effects`."""
    for effect in effects:
        if effect.option == option:
            return effect
    offered = ", ".join(effect.option for effect in effects)
    raise RulesError(f"The option {shown(option)} is not offered on this roll. Choose one of: {offered}.")


def as_choice(effects: tuple[WildEffect, ...], degree: Degree | None, event: Event, npc: bool) -> Choice:
    """The effects in words. A player chooses for their own Advantage, and the GM for all else."""
    return Choice(
        "wild",
        "player" if event == "advantage" and not npc else "gm",
        f"{label(event)}: choose one",
        tuple(_worded(effect, degree) for effect in effects),
    )


def _worded(effect: WildEffect, before: Degree | None) -> Option:
    if flux := FLUX_EFFECTS.get(effect.option):
        return Option(effect.option, f"Flux: {flux.label}", "Surge Count +1" if flux.surge > 0 else "")
    parts = []
    if effect.option == "explode":
        parts.append("throw the Wild Die again and add it")
    elif effect.degree and effect.degree != before:
        parts.append(label(effect.degree).lower())
    else:
        parts.append("the result stands")
    if effect.option == "setback" or (effect.setback and effect.degree != before):
        parts.append("with a Setback")
    if effect.hero_points:
        parts.append(f"+{count(effect.hero_points, 'Hero Point')}")
    if effect.ally_points:
        parts.append(f"+{count(effect.ally_points, 'Hero Point')} to an ally")
    detail = ", ".join(parts)
    return Option(effect.option, _OPTIONS[effect.option].label, detail[0].upper() + detail[1:])
