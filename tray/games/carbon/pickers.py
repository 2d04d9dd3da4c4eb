"""What may be said about a roll of Carbon, with the odds of each way to place the points."""

from functools import lru_cache

from msgspec.structs import replace

from tray.games.carbon.action import NO_CATALYST, split_of
from tray.games.carbon.model import CarbonLabel, CarbonRoll, CarbonSheet
from tray.games.carbon.sheets import catalyst_words
from tray.games.names import one_of
from tray.rules import carbon
from tray.rules.carbon.tracks import BASE_POINTS, TRACK_END
from tray.rules.odds import action_odds
from tray.table.model.errors import Invalid
from tray.table.model.fields import tidy
from tray.table.model.house import house_of
from tray.table.model.picks import Pick, Picker, Rung, numbers, picks

_KINDS = ("action", "initiative")
_FLOORS = (2, 3, 4, 5, 6)


def tidy_label(new: CarbonLabel, old: CarbonLabel) -> CarbonLabel:
    """The label with its names in one spelling. Raises for an unknown kind, or a total on an action."""
    kind = one_of(new.kind, _KINDS, "kind of roll") if new.kind else None
    if new.total is not None and kind != "initiative":
        raise Invalid("An action of Carbon has no total. Type its two dice instead.")
    return replace(
        new, kind=kind, catalyst=tidy(new.catalyst or "") or None, talents=tuple(map(tidy, new.talents))
    )


def _chance(roll: CarbonRoll, floor: int | None, points: int | None) -> float | None:
    verdict = roll.verdict
    if floor is None or not verdict.graded:
        return None
    split = split_of(points, verdict.tally.points)
    return _success(
        floor, split.success_mod + verdict.tally.guard_success, split.degree_mod + verdict.tally.guard_degree
    )


@lru_cache(maxsize=1024)
def _success(floor: int, success_mod: int, degree_mod: int) -> float:
    return float(action_odds(floor, success_mod, degree_mod).success)


def odds(roll: CarbonRoll, option: str | None) -> float | None:
    """The chance of success before the throw, as the points are placed. No option of Carbon has odds."""
    return None if option else _chance(roll, roll.verdict.dn, roll.label.points)


def strip(roll: CarbonRoll) -> tuple[Rung, ...]:
    """For each usual floor, the odds before the throw, and the result after it."""
    verdict = roll.verdict
    if verdict.graded and not roll.thrown:
        return tuple(Rung(floor, odds=_chance(roll, floor, roll.label.points)) for floor in _FLOORS)
    if not verdict.graded or verdict.tally.degree_total is None:
        return ()
    house = house_of(carbon.HouseRules, roll.facts.scene.rules)
    success, degree = verdict.total, verdict.tally.degree_total
    actions = {floor: carbon.action(1, 1, floor, success - 1, degree - 1, house=house) for floor in _FLOORS}
    return tuple(Rung(floor, each.outcome, each.verdict, each.succeeded) for floor, each in actions.items())


def pickers(roll: CarbonRoll, roller: CarbonSheet | None, others: tuple[Pick, ...]) -> tuple[Picker, ...]:
    """The fields of an action, with the odds of each floor and each split, or those of an initiative roll."""
    sheet = roller or CarbonSheet()
    levels = sheet.talents if roll.label.kind == "initiative" else {**sheet.talents, **sheet.statuses}
    talents = tuple(Pick(name, name, f"{level:+}") for name, level in levels.items())
    talent_pickers = [Picker("talents", "Talents", talents, many=True)] if talents else []
    kind = Picker("kind", "Kind of roll", picks(_KINDS), minor=True)
    if roll.label.kind == "initiative":
        return (*talent_pickers, kind, Picker("total", "Set the total", typed="number", minor=True))
    catalysts = [
        Pick(e.name, e.name, catalyst_words(e)) for e in sheet.catalysts or carbon.CATALYSTS.values()
    ]
    if sheet.catalysts and roll.label.targets:
        catalysts.append(Pick(NO_CATALYST, NO_CATALYST, "No damage, and no healing"))
    floors = tuple(
        Pick(floor, str(floor), odds=None if roll.thrown else _chance(roll, floor, roll.label.points))
        for floor in _FLOORS
    )
    return (
        Picker("floor", "Floor", floors, typed="number"),
        Picker("catalyst", "Catalyst", tuple(catalysts)),
        Picker("targets", "Target", others, many=True),
        *talent_pickers,
        Picker("points", "Points: success / degree", _splits(roll)),
        Picker("extra_points", "Extra points", numbers((-3, -2, -1, 1, 2, 3)), typed="number", minor=True),
        kind,
        Picker("bonus", "Added to the success die", numbers((-2, -1, 1, 2)), typed="number", minor=True),
    )


def _splits(roll: CarbonRoll) -> tuple[Pick, ...]:
    available = roll.verdict.tally.points if roll.verdict.tally.kind else BASE_POINTS
    fewest = min(max(available - TRACK_END, 0), TRACK_END)
    splits = (split_of(points, available) for points in range(fewest, min(available, TRACK_END) + 1))
    return tuple(
        Pick(
            each.success_points,
            f"{each.success_points} / {each.degree_points}",
            f"Success {each.success_mod:+}, degree {each.degree_mod:+}",
            None if roll.thrown else _chance(roll, roll.verdict.dn, each.success_points),
        )
        for each in splits
    )
