"""What any roll costs and earns, whatever it was for."""

from tray.games.carbon_grey.judging.flux_effects import take_effect
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.casting import corruption_from_failure
from tray.rules.carbon_grey.flux_effects import FLUX_EFFECTS
from tray.rules.carbon_grey.surges import SURGE_AT, SURGE_STEPS
from tray.table.model.verdicts import Answer, Question


def points(amount: int) -> str:
    """Such as "+2 Hero Points"."""
    return f"{amount:+} Hero Point{'' if abs(amount) == 1 else 's'}"


def charge(ruling: Ruling) -> None:
    """Takes the Hero Point for doubling or for a reroll. Doubling is paid once, by the first attempt."""
    if ruling.hero and ruling.label.double and not ruling.roll.attempt:
        ruling.add(ruling.hero, "hero_points", -1, f"{points(-1)} to double", price=True)
    if ruling.hero and ruling.roll.paid:
        ruling.add(ruling.hero, "hero_points", -1, f"{points(-1)} to reroll", price=True)


def award(ruling: Ruling, outcome: cg.Outcome) -> Question | None:
    """Gives what a settled roll earns. Returns the question of who gets a gift, while that is open."""
    if ruling.hero:
        ruling.add(ruling.hero, "hero_points", outcome.hero_points, points(outcome.hero_points))
        gained = corruption_from_failure(outcome.degree, during_surge=_in_a_surge(ruling))
        ruling.add(ruling.hero, "corruption", gained, "+1 Corruption Point, for failing in a surge")
    elif outcome.hero_points:
        ruling.note(f"{points(outcome.hero_points)}: say who rolled")
    if outcome.option and outcome.option in FLUX_EFFECTS:
        take_effect(ruling, FLUX_EFFECTS[outcome.option])
    return _gift(ruling, outcome.ally_points) if outcome.ally_points else None


def _gift(ruling: Ruling, amount: int) -> Question | None:
    allies = [each for each in ruling.party if not ruling.roller or each.id != ruling.roller.id]
    named = [each for each in allies if str(each.id) == ruling.answers.get("ally")]
    present = [each for each in allies if not each.away]
    if not named and len(present) > 1:
        return Question("ally", "player", "Which ally?", tuple(Answer(str(e.id), e.name) for e in present))
    for ally in named or present:
        ruling.add(ally, "hero_points", amount, f"{points(amount)}, a gift")
    if not named and not present:
        ruling.note(f"{points(amount)} to an ally")
    return None


def _in_a_surge(ruling: Ruling) -> bool:
    scene, task = ruling.scene, ruling.label.task
    return scene.surge >= SURGE_AT or bool(scene.ongoing_surge or (task and task.purpose in SURGE_STEPS))
