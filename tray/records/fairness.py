"""How evenly each colour of dice, and each Wild Die, has fallen."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from tray.records.evenness import FEWEST_DICE, Evenness, judge
from tray.table.table import Table
from tray.table.view import gate

Tally = Mapping[tuple[str, bool, int], int]
"""How often each colour, wild or not, showed each face."""


class DiceSet(msgspec.Struct, frozen=True):
    """All the dice of one colour, or the Wild Dice of one colour."""

    name: str
    colour: str
    wild: bool
    evenness: Evenness


def from_play(table: Table) -> tuple[DiceSet, ...]:
    """Judges the dice that the camera has read. It counts every campaign, since dice outlast one."""
    where, values = gate.in_statistics().sql()
    with table.reading() as journal:
        (words,) = journal.execute(
            f"SELECT group_concat(faces, ' ') {where} AND faces != ''", values
        ).fetchone()
    counted = Counter((words or "").split())
    return dice_sets(
        {(word[:-1].rstrip("*"), "*" in word, int(word[-1])): count for word, count in counted.items()}
    )


def dice_sets(tally: Tally) -> tuple[DiceSet, ...]:
    """Judges each set in the tally. Wild Dice come first, and then the most thrown."""
    counts: dict[tuple[str, bool], list[int]] = {}
    for (colour, wild, face), count in tally.items():
        counts.setdefault((colour, wild), [0] * 6)[face - 1] += count
    judged = max(1, sum(sum(each) >= FEWEST_DICE for each in counts.values()))
    sets = (
        DiceSet(_name(colour, wild), colour, wild, judge(each, judged))
        for (colour, wild), each in counts.items()
    )
    return tuple(sorted(sets, key=lambda each: (not each.wild, -each.evenness.dice, each.colour)))


def _name(colour: str, wild: bool) -> str:
    name = f"{colour} {'Wild Die' if wild else 'dice'}".strip()
    return name[0].upper() + name[1:]
