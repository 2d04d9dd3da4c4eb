"""Names as people type them, looked up among those that a game knows."""

from collections.abc import Iterable, Mapping
from typing import Any

from tray.forgiving import slug
from tray.table.model.errors import Invalid
from tray.table.model.game import Resolver
from tray.table.model.values import plain


def one_of(typed: str, names: Iterable[str], what: str) -> str:
    """The name that `typed` means. Raises with the list if there is none."""
    names = list(names)
    if slug(typed) not in names:
        raise Invalid(f"There is no {what} called {typed[:40]!r}. Use one of: {', '.join(names)}.")
    return slug(typed)


def ready_made(items: object, presets: Mapping[str, Any], what: str) -> object:
    """A typed list in which a name stands for the ready-made thing of that name."""
    if not isinstance(items, list | tuple):
        return items
    return [plain(presets[one_of(item, presets, what)]) if isinstance(item, str) else item for item in items]


def by_name(*resolvers: Resolver) -> dict[str, Resolver]:
    """The kinds of `tray resolve`, each under its function's name."""
    return {each.__name__.lstrip("_"): each for each in resolvers}
