"""Where the release played a scene wrongly by the book. All that is not spelt out here is exact."""

from typing import NamedTuple

_NAMING_A_ROLL = ("roll", "parent", "rerolls")


class Difference(NamedTuple):
    """`line` is the book's.

    In the answers to `requests`, an object that had the values in `was` now has those in `now`. Rolls that
    are now called for in another order are `renumbered`.
    """

    line: int
    why: str
    scene: str
    was: dict = {}  # noqa: RUF012
    now: dict = {}  # noqa: RUF012
    requests: range = range(10_000)
    renumbered: dict = {}  # noqa: RUF012


def _no_lasting_stun(scene, name, requests):
    was, now = {"name": name, "trauma": "stunned"}, {"trauma": "none"}
    return Difference(2049, "a mental stun outside a fight passes at once", scene, was, now, requests)


DIFFERENCES = (
    Difference(2221, "a missed grenade scatters first", "attacks", renumbered={10: 12, 11: 10, 12: 11}),
    _no_lasting_stun("flux", "Guard", range(22, 23)),
    _no_lasting_stun("flux", "Ben", range(41, 46)),
    _no_lasting_stun("every_flux", "Guard", range(146, 147)),
)


def by_the_book(scene, exchanges):
    """The scene as the release would have played it, had it been right."""
    for difference in (each for each in DIFFERENCES if each.scene == scene):
        changed = [
            _changed(each, difference) if number in difference.requests else each
            for number, each in enumerate(exchanges)
        ]
        assert changed != exchanges, f"Nothing differs by {difference}"
        exchanges = changed
    return exchanges


def _changed(old, difference):
    if isinstance(old, list):
        return [_changed(each, difference) for each in old]
    if not isinstance(old, dict):
        return old
    new = {name: _changed(each, difference) for name, each in old.items()}
    if difference.was and difference.was.items() <= old.items():
        new |= difference.now
    for name in (*_NAMING_A_ROLL, *["id"] * ("headline" in old)):
        if isinstance(old.get(name), int):
            new[name] = difference.renumbered.get(old[name], old[name])
    return new
