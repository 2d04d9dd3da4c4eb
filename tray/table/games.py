"""The games that a table can play. Wiring passes them in, so the table imports none."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any, get_args

from tray.table.model.changes import Deed
from tray.table.model.errors import Invalid
from tray.table.model.forms import Form
from tray.table.model.game import AnyGame
from tray.table.model.values import Shelf

Upgrade = Callable[[Shelf, dict[str, Any], str | None], dict[str, Any]]
"""Turns a record's JSON from a journal of version 1 into today's. A sheet comes with its campaign's game."""


class Games(Mapping[str, AnyGame]):
    """The games by name, and the form in which their records are written. A new table plays the first."""

    def __init__(
        self, *games: AnyGame, form: Form | None = None, upgrade: Upgrade = lambda shelf, body, game: body
    ) -> None:
        self._games = {game.name: game for game in games}
        self.form, self.upgrade = form or Form(), upgrade
        self.types: dict[Shelf, Any] = {
            shelf: Deed if shelf == "deed" else reduce(operator.or_, (getattr(game, shelf) for game in games))
            for shelf in get_args(Shelf)
        }
        """For each shelf, the type that decodes any game's record."""

    def __getitem__(self, name: str) -> AnyGame:
        return self._games[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def named(self, name: str) -> AnyGame:
        """The game of that name. Raises Invalid, with the list of games, if there is none."""
        if name not in self:
            raise Invalid(f"There is no game called {name[:40]!r}. Use one of: {', '.join(self)}.")
        return self[name]
