"""What is said of the camera's dice becomes taught faces, and follows corrections and undos."""

import msgspec
import numpy as np
import pytest

from tray.app.games import GAMES
from tray.app.lessons import FaceLessons
from tray.errors import TrayError
from tray.live.live import Live
from tray.live.setup import FILE_NAME, load_setup
from tray.table.table import Table
from tray.throws.throw import DetectedThrow
from tray.version_1.api import Tap
from tray.vision.reading import SIGNATURE_PX, Die, Doubt, Look, Signature, Suspect

LOOK = Look((0.8, 0.8, 0.8), (0.02, 0.1, 0.03), "white")
MARK = Signature(LOOK, 0, np.random.default_rng(0).bytes(SIGNATURE_PX**2 * 3))
PLAIN = Die(3, 50, 50, 40, 0, LOOK)
LOGO = Suspect(200, 50, 40, Doubt.NOT_A_DIE, LOOK, MARK)


def marked(face, doubt=None):
    return Die(face, 200, 50, 40, 0, LOOK, doubt, MARK)


class School:
    def __init__(self, table, folder):
        self.table, self.folder, self.live = table, folder, Live(None, folder, lambda *_: None)
        self.lessons = FaceLessons(table, self.live)

    def land(self, *dice, **rest):
        throw = DetectedThrow(self.table.head.entry + 1, 0, dice, **rest)
        entry = self.table.land(throw).entry
        self.lessons.follow(entry)
        self.lessons.landed(throw, entry)
        self.roll = entry.roll
        return self.taught

    def do(self, do, **fields):
        fields |= {} if do in ("undo", "redo") else {"roll": self.roll}
        self.lessons.follow(self.table.do(msgspec.convert({"do": do, **fields}, Tap)).entry)
        return self.taught

    @property
    def taught(self):
        return [each.face for each in load_setup(self.folder).faces]


@pytest.fixture
def school(tmp_path):
    with Table(None, GAMES) as table:
        yield School(table, tmp_path)


def test_a_lesson_follows_its_die_through_corrections_and_undos(school):
    assert school.land(PLAIN, suspects=(LOGO,)) == []
    assert school.do("correct", die=1, face=1) == [1]
    assert school.do("correct", die=1, face=6) == [6]
    assert school.do("undo") == [1]
    assert school.do("undo") == []
    assert school.do("redo") == [1]
    assert school.do("correct", die=1, counted=False) == []


def test_confirming_teaches_a_doubted_die_but_not_a_thing_that_was_left_out(school):
    school.land(PLAIN, suspects=(LOGO,))
    assert school.do("confirm") == []
    school.land(PLAIN, marked(4, Doubt.UNCLEAR))
    assert school.do("confirm") == [4]


def test_a_named_throw_teaches_until_it_is_undone(school):
    assert school.land(marked(6), named=True) == [6]
    assert school.do("undo") == []
    assert school.do("redo") == [6]


def test_a_face_that_was_known_teaches_nothing_until_it_is_corrected(school):
    school.land(PLAIN, marked(1))
    assert school.do("correct", die=0, face=2) == []
    assert school.do("correct", die=1, face=6) == [6]


def test_a_forgotten_face_is_not_taught_again_by_its_old_roll(school):
    school.land(marked(6), named=True)
    school.live.forget_face(MARK.number)
    assert school.do("confirm") == []


@pytest.mark.parametrize(("right", "wrong"), [('"face": 6', '"face": 7'), ('"pixels": "', '"pixels": "AAAA')])
def test_a_damaged_face_is_refused(school, right, wrong):
    school.live.teach_face(MARK, 6)
    file = school.folder / FILE_NAME
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(TrayError, match="cannot be read"):
        load_setup(school.folder)
