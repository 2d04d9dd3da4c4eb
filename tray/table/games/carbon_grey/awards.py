"""What any roll costs and earns, whatever it was for."""

from dataclasses import replace

from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.casting import corruption_from_failure
from tray.rules.carbon_grey.flux_effects import FLUX_EFFECTS, FluxEffect
from tray.rules.carbon_grey.surges import SURGE_AT
from tray.table.games.carbon_grey import sequels
from tray.table.games.carbon_grey.play import Play
from tray.table.labels import Label
from tray.table.verdicts import Choice, Option

_AGEING = cg.Step(
    "check",
    "resist_ageing",
    "Resist ageing",
    ("stamina", "grit"),
    15,
    on_failure=cg.Consequence("fatigue", "Tires, and ages a year for each point short"),
)


def points(amount: int) -> str:
    return f"{amount:+} Hero Point{'' if abs(amount) == 1 else 's'}"


def charge(play: Play) -> None:
    """A reroll keeps a doubled code, which the first attempt has paid for."""
    if play.hero and play.label.double and not play.roll.attempt:
        play.add(play.hero, "hero_points", -1, f"{points(-1)} to double", price=True)
    if play.hero and play.roll.paid:
        play.add(play.hero, "hero_points", -1, f"{points(-1)} to reroll", price=True)


def award(play: Play, outcome: cg.Outcome) -> Choice | None:
    """For a settled roll. Returns the question of who gets a gift, while that is open."""
    if play.hero:
        play.add(play.hero, "hero_points", outcome.hero_points, points(outcome.hero_points))
        gained = corruption_from_failure(outcome.degree, during_surge=play.facts.surge >= SURGE_AT)
        play.add(play.hero, "corruption", gained, "+1 Corruption Point, for failing in a surge")
    elif outcome.hero_points:
        play.note(f"{points(outcome.hero_points)}: say who rolled")
    if outcome.option and outcome.option in FLUX_EFFECTS:
        _flux_effect(play, FLUX_EFFECTS[outcome.option])
    return _gift(play, outcome.ally_points) if outcome.ally_points else None


def _gift(play: Play, amount: int) -> Choice | None:
    allies = [each for each in play.party if not play.roller or each.id != play.roller.id]
    named = [each for each in allies if str(each.id) == play.answers.get("ally")]
    present = [each for each in allies if not each.away]
    if not named and len(present) > 1:
        return Choice("ally", "player", "Which ally?", tuple(Option(str(e.id), e.name) for e in present))
    for ally in named or present:
        play.add(ally, "hero_points", amount, f"{points(amount)}, a gift")
    if not named and not present:
        play.note(f"{points(amount)} to an ally")
    return None


def _flux_effect(play: Play, effect: FluxEffect) -> None:
    play.note(f"Flux: {effect.label}")
    if effect.modifier and play.roller:
        on = (play.label.skill,) if effect.on_skill_rolled and play.label.skill else effect.modifier.on
        if effect.on_skill_rolled and not play.label.skill:
            play.note("Say which skill was rolled")
        else:
            play.do(play.roller, "include", "modifiers", replace(effect.modifier, on=on), effect.label)
    if effect is FLUX_EFFECTS["flux_ageing"]:
        sequels.call_for(play, _AGEING, play.selves)
    elif effect.surge >= 0:
        play.lead("flux_strength", Label(kind="table", topic="flux_strength", amount=play.facts.surge))
    sequels.move_surge(play, effect.surge)
