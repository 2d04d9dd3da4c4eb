"""Photos, their budget, and the labelled cases that corrections leave."""

import shutil

import cv2
import numpy as np
import pytest

from tests.table.evening import die
from tray.labelled.cases import load_cases
from tray.table.model.errors import Invalid, NotFound
from tray.table.seat import GM, PUBLIC
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Doubt


def pixels(game, roll, seat):
    return cv2.imdecode(np.frombuffer(game.table.photo(roll.id, 0, seat), np.uint8), cv2.IMREAD_GRAYSCALE)


def test_a_public_photo_shows_only_its_own_dice(saved, picture):
    roll = saved.throw(2, wild=3, leftovers=(die(6, 2),), picture=picture)
    saved.reopen()
    whole, public = pixels(saved, roll, GM), pixels(saved, roll, PUBLIC)
    assert whole.min() > 100
    assert public[25:55, 25:55].min() > 100 < public[25:55, 85:115].min()
    assert public[:, 130:].max() < 50 > public[70:].max()


def test_secret_throws_have_no_public_photo(game, picture):
    game.prepare(secrecy="all")
    secret = game.throw(2, wild=3, picture=picture)
    game.prepare(secrecy="dn", dn=20)
    hidden = game.choose("explode", game.throw(2, wild=6, picture=picture))
    game.throw(wild=2, picture=picture)
    for roll, index in ((secret, 0), (hidden, 1)):
        assert game.table.photo(roll.id, index, GM)
        with pytest.raises(NotFound):
            game.table.photo(roll.id, index, PUBLIC)


def throw_five(saved, picture):
    rolls = []
    for _ in range(5):
        rolls.append(saved.throw(2, wild=3, picture=picture))
        saved.table.catch_up()
    return rolls


def test_the_oldest_photos_make_room(saved, picture, tmp_path):
    first = throw_five(saved, picture)[0]
    size = len(saved.table.photo(first.id, 0, GM))
    saved.reopen(photo_megabytes=3.5 * size / 1e6)
    rolls = throw_five(saved, picture)
    saved.reopen()
    assert len(list((tmp_path / "photos").iterdir())) == 3
    assert saved.table.photo(rolls[2].id, 0, GM)
    with pytest.raises(NotFound):
        saved.table.photo(rolls[1].id, 0, GM)


def test_photos_take_no_more_of_a_disk_that_is_nearly_full(saved, picture, tmp_path, monkeypatch):
    throw_five(saved, picture)
    usage = shutil.disk_usage(tmp_path)._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    throw_five(saved, picture)
    assert len(list((tmp_path / "photos").iterdir())) == 5


def test_a_correction_keeps_the_photo_with_its_true_faces(saved, picture, tmp_path):
    def cases():
        saved.table.catch_up()
        return [(case.faces, case.wild) for case in load_cases(tmp_path / "corrections")]

    right = saved.throw((2, Doubt.GLARE), wild=3, picture=picture)
    saved.do("confirm", roll=right.id)
    roll = saved.throw(2, 4, wild=3, picture=picture)
    saved.do("correct", roll=roll.id, die=0, face=5)
    assert cases() == [((3, 4, 5), 3)]
    saved.do("add_die", roll=roll.id, face=1, x=200, y=100)
    assert cases() == [((1, 3, 4, 5), 3)]
    saved.undo()
    assert cases() == [((3, 4, 5), 3)]
    [case] = load_cases(tmp_path / "corrections")
    assert (tmp_path / "corrections" / case.image).read_bytes() == saved.table.photo(roll.id, 0, GM)


def test_an_upload_is_a_throw_even_in_a_pause_and_acts_once(game, picture):
    game.do("scene", paused=True)
    upload = DetectedThrow(0, 0, (die(4),))
    assert game.table.land(upload, picture, key="k") == game.table.land(upload, picture, key="k")
    assert [each.throws[0].width for each in game.view().rolls] == [320]
    with pytest.raises(Invalid, match="No dice"):
        game.table.land(DetectedThrow(0, 0, ()), picture)
