"""Names as people type them, looked up among those that a game knows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from tray.forgiving import letters, nearest, slug
from tray.table.model.errors import Invalid
from tray.table.model.values import plain

_Thing = TypeVar("_Thing")
_MOST_LISTED = 20


def one_of(typed: str, names: Iterable[str], what: str) -> str:
    """The name that `typed` means. Raises with the list if there is none."""
    names = list(names)
    if slug(typed) not in names:
        spaced = [name.replace("_", " ") for name in names]
        remedy = f"Use one of: {', '.join(spaced)}."
        if len(names) > _MOST_LISTED:
            remedy = _guess(typed, spaced) or "Pick one from the list."
        raise Invalid(f"There is no {what} called {typed[:40]!r}. {remedy}")
    return slug(typed)


def _guess(typed: str, names: Iterable[str]) -> str | None:
    close = nearest(typed, names)
    return close and f"Did you mean {close.replace('_', ' ')}?"


class ReadyMade(Mapping[str, _Thing]):
    """Things by their ids, which may also be asked for by their own names or by `other_names`."""

    def __init__(
        self, things: Mapping[str, _Thing], what: str, other_names: Mapping[str, str] | None = None
    ) -> None:
        self._things, self._what = things, what
        own_names = {getattr(thing, "name", key): key for key, thing in things.items()}
        # An id comes last, so that it wins over another thing's name.
        self.names = {**(other_names or {}), **own_names, **{key: key for key in things}}
        self._keys = {letters(name): key for name, key in self.names.items()}

    def __getitem__(self, key: str) -> _Thing:
        return self._things[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)

    def key_of(self, typed: str) -> str | None:
        """The id that `typed` means, if any."""
        return self._keys.get(letters(typed))

    def called(self, typed: str) -> _Thing | None:
        """The thing that `typed` means, if any."""
        return self._things.get(self.key_of(typed) or "")

    def need(self, typed: str) -> str:
        """The id that `typed` means. Raises with the nearest name if there is none."""
        if key := self.key_of(typed):
            return key
        remedy = _guess(typed, self.names) or "The sheet's editor lists them all."
        raise Invalid(f"There is no {self._what} called {typed[:40]!r}. {remedy}")

    def filled_in(self, items: object) -> object:
        """A typed list in which each name stands for its thing, or for the parts of one that is a tuple."""
        if not isinstance(items, list | tuple):
            return items
        filled: list[object] = []
        for item in items:
            thing = self[self.need(item)] if isinstance(item, str) else item
            filled += map(plain, thing if isinstance(thing, tuple) else [thing])
        return filled
