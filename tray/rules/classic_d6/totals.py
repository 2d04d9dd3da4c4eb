"""Faces to a total: the Wild Die, its rethrows, and the dice that Character Points buy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.presets import OnOne
from tray.rules.d6 import EXPLODES_ON, explosion, still_exploding
from tray.rules.inputs import need_faces
from tray.rules.prompts import signed

RollUse = Literal["action", "damage", "resistance"]


@dataclass(frozen=True, slots=True)
class WildRule:
    """What the Wild Die does on one roll. With no `on_one`, its 1 is like any other."""

    explodes: bool = True
    on_one: OnOne | None = "cancel_highest"


@dataclass(frozen=True, slots=True)
class Counted:
    """`wild` is 6 or 1 if the Wild Die has done something. The total is not final while it is `exploding`."""

    total: int
    working: str
    wild: int | None = None
    exploding: bool = False
    mishap: bool = False


def wild_rule(house: ClassicRules, use: RollUse = "action") -> WildRule:
    """The table's rule for a roll of that use."""
    if use == "action" or house.wild_on_damage == "full":
        return WildRule(True, house.wild_one)
    return WildRule(house.wild_on_damage == "explode_only", None)


def count_dice(
    faces: Sequence[int],
    wild: int | None,
    rule: WildRule,
    *,
    rethrows: Sequence[int] = (),
    bought: Sequence[int] = (),
    flat: int = 0,
) -> Counted:
    """`faces` are the ordinary dice. A Wild 1 never cancels one that was `bought`, nor the pips in `flat`."""
    kept = list(need_faces(faces))
    wilds = list(need_faces(() if wild is None else (wild,)))
    explodes, on_one = rule.explodes and wild == EXPLODES_ON, rule.on_one if wild == 1 else None
    aside = ""
    if explodes:
        wilds += explosion(need_faces(rethrows))
    elif on_one == "cancel_highest":
        aside = f" (the Wild 1 cancels a {max(kept)})" if kept else " (the Wild 1 is cancelled)"
        if kept:
            kept.remove(max(kept))
        wilds = []
    groups = {"": kept, "Wild ": wilds, "bought ": list(need_faces(bought))}
    terms = " + ".join(name + " + ".join(map(str, group)) for name, group in groups.items() if group)
    total = sum(map(sum, groups.values())) + flat
    return Counted(
        total,
        f"{terms or 0}{signed(flat)} = {total}{aside}",
        wild if explodes or on_one else None,
        explodes and still_exploding(wilds),
        on_one == "complication",
    )


def bought_dice(faces: Sequence[int], points: int) -> tuple[tuple[int, ...], int]:
    """The faces that count for so many Character Points, and how many of their dice have come to rest.

    Each die is thrown until it shows no 6, and then the next.
    """
    ends = [place + 1 for place, face in enumerate(faces) if face != EXPLODES_ON]
    if len(ends) < points:
        return tuple(faces), len(ends)
    return tuple(faces[: ends[points - 1]] if points else ()), points


def difficulty_of(dn: int, house: ClassicRules) -> str:
    """The name of the band in which a DN lies."""
    return next((name for name, top in house.edition.ladder.items() if dn <= top), house.edition.hardest)


def opposed_winner(initiator: int, defender: int, house: ClassicRules) -> Literal["initiator", "defender"]:
    """The higher total, and on a tie the side that the edition favours."""
    if initiator == defender:
        return house.edition.tie_winner
    return "initiator" if initiator > defender else "defender"
