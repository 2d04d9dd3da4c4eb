"""An action: a success die against a floor, and a degree die for how well."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from tray.rules.carbon.house import DEFAULT_RULES, HouseRules
from tray.rules.inputs import RulesError, need_face, need_faces, need_number
from tray.rules.prompts import NextThrow, label, signed

Result = Literal[
    "failure_with_consequences", "failure", "near_miss", "success_with_drawback", "success", "superb_success"
]
Band = Literal["low", "middle", "high"]
RESULTS: tuple[Result, ...] = get_args(Result)
_BANDS: tuple[Band, ...] = get_args(Band)


@dataclass(frozen=True, slots=True)
class Action:
    """`tally` is the working without the floor. With no floor, only the totals and the band are known."""

    success_total: int
    degree_total: int
    band: Band
    tally: str
    floor: int | None = None
    succeeded: bool | None = None
    outcome: Result | None = None
    floor_secret: bool = False

    @property
    def working(self) -> str:
        """The sums in words, followed by the floor if there is one."""
        return self.tally if self.floor is None else f"{self.tally}; floor {self.floor}"

    @property
    def public_working(self) -> str:
        """The working as players may see it: without the floor, if the house rules keep that secret."""
        return self.tally if self.floor_secret else self.working

    @property
    def verdict(self) -> str:
        """The outcome in words, such as "Near miss". Empty while there is no outcome."""
        return label(self.outcome) if self.outcome else ""

    @property
    def event(self) -> Literal["advantage", "complication"] | None:
        """The signal that the tray's lights borrow from Carbon Grey."""
        if self.band == "middle":
            return None
        return "advantage" if self.band == "high" else "complication"


def assign_dice(
    faces: Sequence[int], wild: int | None = None, *, house: HouseRules = DEFAULT_RULES
) -> tuple[int, int] | NextThrow:
    """The success and degree faces, or the throw that is still needed.

    `faces` are the plain dice and `wild` the coloured one. In sequence, pass every die as `faces`, in the
    order thrown, one to a throw.
    """
    faces = need_faces(faces)
    thrown = faces if wild is None else (*faces, need_face(wild))
    if len(thrown) > 2:
        raise RulesError(f"An action is two dice, not {len(thrown)}. Throw again with two.")
    if house.dice_mode == "sequence":
        if wild is not None and faces:
            raise RulesError("This table throws one die at a time: success first, then degree. Throw again.")
        if len(thrown) < 2:
            which = "degree" if thrown else "success"
            return NextThrow(f"{which}_die", 1, f"Throw the {which} die")
        return thrown[0], thrown[1]
    if len(faces) == 2:
        raise RulesError(
            "Two dice of one colour cannot be told apart. Throw a plain die and the coloured one."
        )
    if wild is None:
        if not faces:
            return NextThrow("both_dice", 2, "Throw a plain die and the coloured one")
        return NextThrow("coloured_die", 1, "Throw the coloured die", wild=True)
    if not faces:
        return NextThrow("plain_die", 1, "Throw a plain die")
    return (faces[0], wild) if house.dice_mode == "together" else (wild, faces[0])


def action(
    success: int,
    degree: int,
    floor: int | None = None,
    success_mod: int = 0,
    degree_mod: int = 0,
    *,
    house: HouseRules = DEFAULT_RULES,
) -> Action:
    """Resolves an action from the faces of its `success` die and its `degree` die.

    A success total below 1 is made up from the degree total, as far as that can spare points.
    """
    success_total = need_face(success) + need_number(success_mod, "The success modifier")
    degree_total = need_face(degree) + need_number(degree_mod, "The degree modifier")
    tally = f"Success {_sum(success, success_mod)}, degree {_sum(degree, degree_mod)}"
    botched = is_botched(degree_total)
    if botched:
        degree_total = 1
        tally += ", which fails whatever the floor"
    elif (moved := min(1 - success_total, degree_total - 1)) > 0:
        success_total, degree_total = success_total + moved, degree_total - moved
        tally += f", {moved} moved over to give {success_total} and {degree_total}"
    middle_from = 3 if house.degree_two == "low" else 2
    rank = (degree_total >= middle_from) + (degree_total >= 5)
    if floor is None and not botched:
        return Action(success_total, degree_total, _BANDS[rank], tally)
    succeeded = floor is not None and success_total >= need_number(floor, "The floor") and not botched
    outcome = RESULTS[rank + 3 * succeeded]
    return Action(
        success_total, degree_total, _BANDS[rank], tally, floor, succeeded, outcome, house.secret_floor
    )


def is_botched(degree_total: int) -> bool:
    """A degree of 0 or less fails whatever the floor."""
    return degree_total <= 0


def group_action(
    success: int,
    degree: int,
    floor: int | None,
    targets: Sequence[tuple[int, int]],
    success_mod: int = 0,
    degree_mod: int = 0,
    *,
    house: HouseRules = DEFAULT_RULES,
) -> tuple[Action, ...]:
    """One throw against several targets, each with its own further success and degree modifiers."""
    return tuple(
        action(success, degree, floor, success_mod + own_success, degree_mod + own_degree, house=house)
        for own_success, own_degree in targets
    )


def _sum(face: int, mod: int) -> str:
    return f"{face}{signed(mod)} = {face + mod}" if mod else str(face)
