"""A roll against another's roll."""

from typing import Any, TypeVar

from msgspec.structs import replace

from tray.games.d6.model import PoolLabel
from tray.games.d6.ruling import PoolRuling
from tray.games.findings import ids
from tray.table.model.verdicts import RIVAL

_Label = TypeVar("_Label", bound=PoolLabel)


def call_for_rival(ruling: PoolRuling[_Label, Any], kind: str, skill: str | None) -> None:
    """Once the first side has thrown, its target throws against it, as secretly as it did."""
    if ruling.thrown and not ruling.is_rival:
        other = replace(ruling.label.only("secrecy"), kind=kind, skill=skill, targets=ids(ruling.selves))
        ruling.follow_up(RIVAL, replace(other, who=ruling.target and ruling.target.id))


def side_in_words(ruling: PoolRuling[Any, Any]) -> str:
    """What to throw, for a side whose skill is not known."""
    return "the other side's dice" if ruling.is_rival else "the first side's dice"
