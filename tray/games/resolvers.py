"""How a game lists its kinds of `tray resolve`."""

from tray.table.model.game import Resolver


def by_name(*resolvers: Resolver) -> dict[str, Resolver]:
    """The kinds of `tray resolve`, each under its function's name."""
    return {each.__name__.lstrip("_"): each for each in resolvers}
