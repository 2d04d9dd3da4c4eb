import threading

import pytest

from tests.records.playing import do, land, seen, typed
from tray.records import trial as trials
from tray.records.fairness import from_play
from tray.records.trial import Trial, TrialState


def counts(sets):
    return {each.name: [face.count for face in each.evenness.faces] for each in sets}


def test_each_colour_and_the_wild_die_are_counted_apart(table):
    land(table, 1, 2, 2, wild=5)
    land(table, 4, 4, wild=3, colour="blue")
    land(table, 6, 3, wild=5, colour="red")
    assert counts(from_play(table)) == {
        "Red Wild Die": [0, 0, 1, 0, 2, 0],
        "White dice": [1, 2, 0, 0, 0, 0],
        "Blue dice": [0, 0, 0, 2, 0, 0],
        "Red dice": [0, 0, 1, 0, 0, 1],
    }


def test_only_dice_that_the_camera_read_for_certain_count(table):
    typed(table, 6, 6, wild=5)
    do(table, "generate", dice=4)
    land(table, 6, 6, wild=5, unclear=True)
    do(table, "discard", roll=land(table, 6, 6, wild=5))
    land(table, 6, 6, wild=5)
    do(table, "undo")
    assert from_play(table) == ()
    roll = land(table, 1, 2, 3, doubted=[0], leftovers=seen(6).dice)
    do(table, "correct", roll=roll, die=1, face=5)
    assert counts(from_play(table)) == {"White dice": [0, 0, 1, 0, 0, 0]}


@pytest.mark.parametrize("secrecy", ["dn", "all"])
def test_secret_dice_count_once_they_are_revealed(table, secrecy):
    roll = land(table, 2, wild=4, label={"secrecy": secrecy, "dn": 5})
    assert from_play(table) == ()
    do(table, "reveal", roll=roll)
    assert sum(each.evenness.dice for each in from_play(table)) == 2


def test_dice_outlast_a_campaign(table):
    land(table, 2, 2)
    do(table, "switch", name="The next one")
    land(table, 2, 3)
    assert counts(from_play(table)) == {"White dice": [0, 3, 1, 0, 0, 0]}


@pytest.fixture
def trial():
    trial = Trial()
    yield trial
    trial.stop()


def test_a_test_counts_an_amended_throw_once_and_leaves_out_doubts(trial):
    trial.start()
    assert trial.take(seen(1, 2, number=1)) and trial.take(seen(1, 2, 3, number=1))
    assert trial.take(seen(4, 5, wild=6, doubted=[0], number=2))
    assert counts(trial.sets()) == {"Red Wild Die": [0, 0, 0, 0, 0, 1], "White dice": [1, 1, 1, 0, 1, 0]}
    assert trial.state() == TrialState(True, 2, (5, 6), 1)


def test_an_amendment_goes_where_its_throw_went(trial):
    assert not trial.take(seen(1, number=1))
    trial.start()
    assert not trial.take(seen(1, 2, number=1))
    assert trial.take(seen(3, number=2))
    trial.stop()
    assert trial.take(seen(3, 4, number=2)) and not trial.running
    assert not trial.take(seen(5, number=3))
    assert counts(trial.sets()) == {"White dice": [0, 0, 1, 1, 0, 0]}


def test_a_test_goes_on_or_starts_afresh(trial):
    for afresh, dice in ((False, 1), (False, 2), (True, 1)):
        trial.start(afresh=afresh)
        trial.take(seen(6))
        trial.stop()
        assert trial.sets()[0].evenness.dice == dice


def test_a_forgotten_test_ends_by_itself(monkeypatch):
    monkeypatch.setattr(trials, "PATIENCE_SECONDS", 0)
    ended = threading.Event()
    trial = Trial(lambda: trial.running or ended.set())
    trial.start()
    assert ended.wait(30)
    assert not trial.take(seen(1))


def test_the_route_needs_no_seat_but_the_test_needs_the_gm_and_a_camera(tray, gm, stranger, player):
    land(tray.table, 1, 2, wild=3)
    found = stranger.get("/fairness").json
    assert [each["name"] for each in found["sets"]] == ["Red Wild Die", "White dice"]
    assert (found["sets"][0]["evenness"]["verdict"], found["tested"]) == ("too_few", [])
    assert player.post("/fairness/test").status_code == 403
    refused = gm.post("/fairness/test")
    assert refused.status_code == 409 and "camera" in refused.json["error"]
