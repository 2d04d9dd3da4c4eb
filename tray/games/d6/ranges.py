"""The range between two fighters, which a fight remembers from one attack to the next."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tray.table.model.fighting import KeptFact
from tray.table.model.picks import picks


def kept_range(bands: Iterable[str]) -> KeptFact[Any]:
    """For a game whose labels have a field `range` that holds one of `bands`. Players may set it."""
    return KeptFact(
        "range",
        "Range",
        "pair",
        picks(bands),
        lambda said: said.range or "",
        lambda said, value: replace(said, range=value or None),
        for_players=True,
    )
