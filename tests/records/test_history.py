import itertools
from datetime import datetime

import pytest

from tests.records.playing import do, land, sheet, typed
from tray.app.games import GAMES
from tray.records.export import export
from tray.records.fairness import from_play
from tray.records.history import Character, Filter, Paging, characters, history, sessions
from tray.records.recap import recap
from tray.table.clock import Clock
from tray.table.seat import GM, PUBLIC, Seat
from tray.table.table import Table


@pytest.fixture
def played(tray):
    table = tray.table
    ada, bo = sheet(table, "Ada"), sheet(table, "Bo")
    rolls = [
        typed(table, 5, 5, wild=4, who=ada, code="3D", dn=10),
        typed(table, 1, 2, wild=1, who=bo, code="3D", dn=10),
    ]
    do(table, "advance", to="next_session")
    rolls += [land(table, 2, 2, wild=6, label={"who": ada, "code": "3D", "dn": 20}), typed(table, 3, wild=3)]
    return ada, bo, rolls


def ids(device, query):
    found = device.get(f"/history?{query}").json
    return [roll["id"] for roll in found["rolls"]], found["count"]


def test_filters_alone_and_together(stranger, played):
    ada, bo, (first, second, third, fourth) = played
    assert ids(stranger, "") == ([fourth, third, second, first], 4)
    assert ids(stranger, "session=1") == ([second, first], 2)
    assert ids(stranger, f"who={ada}") == ([third, first], 2)
    assert ids(stranger, "outcome=success") == ([first], 1)
    assert ids(stranger, "outcome=failure") == ([third, second], 2)
    assert ids(stranger, "outcome=advantage") == ([third], 1)
    assert ids(stranger, f"outcome=complication&who={bo}&session=1") == ([second], 1)
    assert (
        ids(stranger, f"who={bo}&session=2") == ids(stranger, "who=999") == ids(stranger, "who=0") == ([], 0)
    )
    assert ids(stranger, "limit=2&offset=1") == ([third, second], 4)


def test_a_roll_comes_with_its_photo(stranger, played):
    (roll,) = stranger.get("/history?outcome=advantage").json["rolls"]
    assert stranger.client.get(roll["throws"][0]["photo"]).data.startswith(b"\xff\xd8")


def test_it_follows_corrections_undos_and_campaigns(gm, played):
    first, second, *_ = played[2]
    gm.do("correct", roll=first, die=0, face=1)
    gm.do("correct", roll=first, die=1, face=1)
    assert ids(gm, "outcome=failure&session=1") == ([second, first], 2)
    gm.do("undo")
    gm.do("discard", roll=second)
    assert ids(gm, "session=1") == ids(gm, "outcome=success") == ([first], 1)
    gm.do("switch", game="carbon")
    assert ids(gm, "") == ([], 0)


def test_sessions_are_listed_with_their_first_roll(tray, stranger, played):
    tray.table.clock.tell(datetime.fromisoformat("2031-05-06T19:00:00+02:00"))
    do(tray.table, "advance", to="next_session")
    typed(tray.table, 1)
    # A tablet with a wrong clock.
    tray.table.clock.tell(datetime.fromisoformat("2021-01-01T00:00:00+00:00"))
    typed(tray.table, 2)
    found = stranger.get("/history/sessions").json["sessions"]
    assert [(each["number"], each["rolls"]) for each in found] == [(3, 2), (2, 2), (1, 2)]
    assert found[0]["began"].startswith("2031-05-06")


@pytest.mark.parametrize(
    "query", ["outcome=win", "session=-1", "limit=0", "limit=201", f"offset={2**70}", "who=Ada"]
)
def test_a_bad_filter_is_named(gm, query):
    reply = gm.get(f"/history?{query}")
    assert reply.status_code == 400 and query.partition("=")[0] in reply.json["error"].lower()


def test_the_gm_is_told_how_many_rolls_a_public_export_lacks(table):
    for secrecy in ("open", "open", "dn", "all"):
        typed(table, 4, wild=4, code="2D", dn=5, secrecy=secrecy)
    for wanted, counts in ((Paging(), (4, 1)), (Paging(outcome="success"), (4, 2))):
        found = history(table, GM, wanted)
        lines = b"".join(export(table, PUBLIC, wanted, "csv")).splitlines()
        assert (found.count, found.secret) == counts and len(lines[1:]) == found.count - found.secret
        assert history(table, PUBLIC, wanted).secret == 0


def test_a_removed_character_can_still_be_filtered_by(table):
    ada, spy, bo = sheet(table, "Ada"), sheet(table, "Spy", kind="npc"), sheet(table, "Bo")
    rolls = [typed(table, 2, wild=3, who=who, code="2D") for who in (ada, spy, bo)]
    for who in (ada, spy, sheet(table, "Never rolled")):
        do(table, "remove", sheet=who)
    known = [Character(bo, "Bo"), Character(ada, "Ada", removed=True)]
    assert characters(table, PUBLIC) == known
    assert characters(table, GM) == [*known, Character(spy, "Spy", removed=True)]
    for seat, who, expected in ((GM, spy, rolls[1:2]), (PUBLIC, spy, []), (PUBLIC, ada, rolls[:1])):
        assert [each.id for each in history(table, seat, Paging(who=who)).rolls] == expected


def evening(hidden_dn, secret_rolls, villain):
    table = Table(None, GAMES, clock=Clock(lambda: datetime.fromisoformat("2030-01-01T20:00:00+00:00")))
    ada = sheet(table, "Ada")
    foes = [sheet(table, name, kind="npc") for name in ("Spy", "Double")]
    land(table, 3, 3, wild=3, label={"who": ada, "code": "3D", "dn": 5})
    for _ in range(secret_rolls):
        land(table, 6, 6, wild=6, label={"who": ada, "code": "3D", "dn": 5, "secrecy": "all"})
    land(table, 4, 4, wild=6, label={"who": ada, "code": "3D", "dn": hidden_dn, "secrecy": "dn"})
    typed(table, 2, wild=2, who=foes[villain], code="2D", dn=3)
    do(table, "edit", sheet=foes[villain], set={"seen": False})
    do(table, "advance", to="next_session")
    for _ in range(secret_rolls):
        typed(table, 1, wild=1, secrecy="all")
    return table


def record(table, seat):
    filters = itertools.product((None, 1, 2), (None, 1, 2, 3), (None, "success", "failure", "advantage"))
    found = [history(table, seat, Paging(*each)) for each in filters]
    files = [b"".join(export(table, seat, Filter(), form)) for form in ("csv", "json")]
    lists = sessions(table, seat), characters(table, seat)
    return found, files, lists, recap(table, seat), recap(table, seat, 2), from_play(table)


def test_two_games_that_differ_only_in_secrets_have_one_public_record():
    with evening(5, 0, 0) as one, evening(30, 3, 1) as other:
        for seat in (PUBLIC, Seat("player", 1)):
            assert record(one, seat) == record(other, seat)
        assert history(one, PUBLIC, Paging()).count == 3
        assert record(one, GM)[0] != record(other, GM)[0]
        assert history(other, GM, Paging(outcome="failure")).count == 1
