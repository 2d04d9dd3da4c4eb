"""Where the release played a scene wrongly by the book. All that is not spelt out here is exact."""

from typing import NamedTuple

_NAMING_A_ROLL = ("roll", "parent", "rerolls")


class Difference(NamedTuple):
    """`line` is the book's.

    In the answers to `requests`, an object that had the values in `was` now has those in `now`. Rolls that
    are now called for in another order are `renumbered`. Where the corrected rule would change all that
    follows, the commands in `before` are sent ahead of a request to keep the scene on its old course.
    """

    line: int
    why: str
    scene: str
    was: dict = {}  # noqa: RUF012
    now: dict = {}  # noqa: RUF012
    requests: range = range(10_000)
    renumbered: dict = {}  # noqa: RUF012
    before: dict = {}  # noqa: RUF012


def _no_lasting_stun(scene, name, requests):
    was, now = {"name": name, "trauma": "stunned"}, {"trauma": "none"}
    return Difference(2049, "a mental stun outside a fight passes at once", scene, was, now, requests)


def _minor_flux(scene, requests):
    bane = {
        "name": "Flux bane",
        "effect": "dice",
        "amount": -1,
        "on": ["str"],
        "source": "",
        "once_per": None,
    }
    was, now = {"modifiers": [bane]}, {"modifiers": []}
    return Difference(5755, "a Minor Flux ends with the turn", scene, was, now, requests)


def _not_kept_up(scene, was, now):
    why = "a power that has done its work is kept up only if the player says so"
    return Difference(5529, why, scene, {"powers": was}, {"powers": now})


def _a_die_for_the_disarm(scene, skill, code, start, end):
    """It now loses a die, so the attacker is lent one meanwhile."""
    lent = {None: "1D", "1D": "2D"}[code]
    before = {
        request: [{"do": "edit", "sheet": 1, "set": {"codes": {skill: each}}}]
        for request, each in ((start, lent), (end, code))
    }
    return Difference(2121, "a disarm and its attack are two Basic actions", scene, before=before)


def _a_blast(scene, soak):
    was, now = {"id": soak, "label": {"kind": "soak", "tags": []}}, {"label": {"tags": ["blast"]}}
    return Difference(2265, "those in a detonation may hit the deck or dive away", scene, was, now)


def _out_of_reach(scene, sheets, surges):
    """The release's surges struck nobody. Everyone steps away while those that would now are thrown."""
    before = {
        request + after: [{"do": "edit", "sheet": each, "set": {"away": not after}} for each in sheets]
        for request in surges
        for after in (0, 1)
    }
    return Difference(5817, "a surge strikes everyone in reach", scene, before=before)


DIFFERENCES = (
    Difference(2221, "a missed grenade scatters first", "attacks", renumbered={10: 12, 11: 10, 12: 11}),
    _no_lasting_stun("flux", "Guard", range(22, 23)),
    _no_lasting_stun("flux", "Ben", range(41, 46)),
    _no_lasting_stun("every_flux", "Guard", range(146, 147)),
    _minor_flux("checks", range(80, 85)),
    _minor_flux("every_roll_can_be_corrected", range(6, 7)),
    _not_kept_up("flux", ["harden", "terrify"], ["harden"]),
    _not_kept_up("flux", ["harden", "terrify", "two_wild_dice"], ["harden", "two_wild_dice"]),
    _not_kept_up("every_flux", ["cure_trauma"], []),
    _not_kept_up("every_flux", ["terrify"], []),
    Difference(
        3965,
        "an exceptional ram doubles the target's damage",
        "chases",
        before={28: [{"do": "label", "roll": 11, "set": {"exceptional_against": []}}]},
    ),
    _a_die_for_the_disarm("attacks", "brawl", None, 60, 62),
    _a_die_for_the_disarm("every_attack", "marksmanship", "1D", 44, 46),
    Difference(
        2429,
        "a mine knocks whoever is on it prone",
        "every_roll_can_be_corrected",
        {"name": "Ada", "prone": False},
        {"prone": True},
        range(161, 165),
    ),
    Difference(
        2121,
        "a disarm that is judged again has a die too many for its two Basic actions",
        "every_roll_can_be_corrected",
        {"headline": "Hit: Ordinary success", "code": "2D"},
        {"state": "choosing", "code": "1D", "degree": None, "succeeded": None}
        | {"headline": "", "choice": {"id": "count_2"}},
        range(235, 236),
    ),
    _a_blast("every_hazard", 49),
    _a_blast("every_table", 33),
    _out_of_reach("flux", (1, 2, 3), (11, 18)),
    _out_of_reach("every_flux", (1, 2, 3, 4, 5), (29, 51, 79, 126, 143)),
    Difference(
        5817,
        "a Stone Demon reverts, Incapacitated, when the Surge Count is 0",
        "every_table",
        {"name": "Guard", "sheet": {"injury": "none"}},
        {"sheet": {"injury": "incapacitated", "prone": True}, "summary": {"down": True}},
        range(34, 10_000),
    ),
)


def by_the_book(scene, exchanges):
    """The scene as the release would have played it, had it been right."""
    differences = [each for each in DIFFERENCES if each.scene == scene]
    for difference in differences:
        changed = [
            _changed(each, difference) if number in difference.requests else each
            for number, each in enumerate(exchanges)
        ]
        assert changed != exchanges or difference.before, f"Nothing differs by {difference}"
        exchanges = changed
    played = []
    for number, exchange in enumerate(exchanges):
        for command in (each for difference in differences for each in difference.before.get(number, ())):
            request = {"method": "POST", "path": "/commands", "body": command, "token": _token(exchanges)}
            played.append({"request": request, "status": 200, "answer": {}})
        played.append(_later(exchange, len(played) - number))
    return played


def _token(exchanges):
    return next(each["request"]["token"] for each in exchanges if each["request"]["path"] == "/commands")


def _later(exchange, entries):
    """Each command that is put in takes up one entry of the journal."""
    answer = exchange["answer"]
    if not entries or not isinstance(answer, dict) or "entry" not in answer:
        return exchange
    return exchange | {"answer": answer | {"entry": answer["entry"] + entries}}


def _changed(old, difference):
    if isinstance(old, list):
        return [_changed(each, difference) for each in old]
    if not isinstance(old, dict):
        return old
    new = {name: _changed(each, difference) for name, each in old.items()}
    if difference.was and _has(old, difference.was):
        new = _with(new, difference.now)
    for name in (*_NAMING_A_ROLL, *["id"] * ("headline" in old)):
        if isinstance(old.get(name), int):
            new[name] = difference.renumbered.get(old[name], old[name])
    return new


def _has(value, part):
    if isinstance(part, dict) and isinstance(value, dict):
        return all(name in value and _has(value[name], each) for name, each in part.items())
    return value == part


def _with(value, part):
    if isinstance(part, dict) and isinstance(value, dict):
        return value | {name: _with(value.get(name), each) for name, each in part.items()}
    return part
