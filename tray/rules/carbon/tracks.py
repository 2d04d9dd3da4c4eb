"""The points that a player splits between the success track and the degree track."""

from collections.abc import Iterable
from dataclasses import dataclass

from tray.rules.carbon.house import DEFAULT_RULES, HouseRules
from tray.rules.inputs import RulesError, count, need_number

BASE_POINTS = 4
SUCCESS_TRACK = (-2, -1, 0, 0, 1, 1, 2, 3, 4)
DEGREE_TRACK = (-2, -1, 0, 1, 2, 2, 3, 3, 4)
TRACK_END = len(SUCCESS_TRACK) - 1


@dataclass(frozen=True, slots=True)
class Split:
    """The points on each track, and the modifier that each gives its die."""

    success_points: int
    degree_points: int
    success_mod: int
    degree_mod: int
    warnings: tuple[str, ...] = ()


def points_available(
    talents: Iterable[int] = (),
    statuses: Iterable[int] = (),
    extra: int = 0,
    *,
    target_unconscious: bool = False,
    house: HouseRules = DEFAULT_RULES,
) -> int:
    """`talents` and `statuses` are the levels that count here; a hindering status is negative."""
    total = BASE_POINTS + sum(need_number(level, "A talent's level", 0, 6) for level in talents)
    total += sum(need_number(level, "A status's level") for level in statuses)
    return max(
        total + need_number(extra, "The extra points") + house.unconscious_points * target_unconscious, 0
    )


def split(success_points: int, degree_points: int, available: int | None = None) -> Split:
    """Points past either end of a track count as that end."""
    placed = (need_number(success_points, "Success points"), need_number(degree_points, "Degree points"))
    success, degree = (min(max(points, 0), TRACK_END) for points in placed)
    warnings = []
    if max(placed) > TRACK_END:
        warnings.append(f"A track ends at {TRACK_END} points; the rest are wasted.")
    if available is not None:
        left = max(need_number(available, "The points available"), 0) - sum(
            max(points, 0) for points in placed
        )
        if left < 0:
            raise RulesError(f"That is {count(-left, 'point')} more than the {available} available.")
        if left > 0:
            warnings.append(f"{count(left, 'point')} left unspent.")
    return Split(success, degree, SUCCESS_TRACK[success], DEGREE_TRACK[degree], tuple(warnings))
