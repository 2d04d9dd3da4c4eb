import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.recordings.player import ScriptedCamera, frames_of, path_of
from tray.camera.recording import Recording
from tray.errors import TrayError
from tray.live.checkup import check_camera
from tray.live.notices import troubles_in_picture
from tray.live.setup import FILE_NAME, Setup, load_setup
from tray.live.status import Step, Taught, Trouble
from tray.live.wizard import SetupWizard
from tray.throws.floor import find_floor
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Die, Doubt, Look, Marking

SAMPLE = Path(__file__).with_name("setup-1.json")


def troubles(status):
    return [each.trouble for each in status.notices]


def set_up(tray):
    tray.live.begin_setup()
    tray.until(lambda status: status.setup.step is Step.WILD)
    tray.play("setup")
    tray.next()
    assert (tray.setup.step, tray.setup.message) == (Step.TEST, "The Wild Die is red.")
    tray.next()


def test_three_steps_need_no_tap_make_no_throw_and_are_remembered(start):
    tray = start()
    set_up(tray)
    learnt = tray.setup
    assert (learnt.step, learnt.done, learnt.notices, tray.throws) == (None, True, (), [])
    assert learnt.sets == (Taught(None, "white", "red"),)
    assert learnt.die_size == pytest.approx(27.8, abs=1)
    tray.live.stop()

    next_week = start()
    assert (next_week.setup.sets, next_week.setup.floor) == (learnt.sets, learnt.floor)
    assert next_week.camera.opened == [3.4]
    next_week.play("two_dice")
    [throw] = next_week.throws
    assert (throw.dice[throw.wild[0]].face, throw.wild_sure) == (5, True)
    next_week.play("missed_the_tray")
    assert next_week.faces()[-1] == [2, 3, 5]


def test_a_set_up_tray_can_be_pushed(tray):
    set_up(tray)
    tray.play("shifted")
    tray.next()
    tray.next()
    assert tray.faces() == [[2, 3, 4, 5], [1, 2, 6]]


def test_the_first_step_waits_until_the_dice_are_taken_out(tray):
    tray.play("check")
    tray.live.begin_setup()
    tray.until(lambda status: "still dice" in status.setup.message)
    assert tray.setup.step is Step.EMPTY
    tray.next()
    assert tray.setup.step is Step.WILD


def test_a_handful_is_not_taken_for_the_wild_die_and_set_up_can_be_left(tray):
    tray.live.begin_setup(Step.WILD)
    tray.play("handfuls")
    assert (tray.setup.step, tray.setup.sets) == (Step.WILD, ())
    assert "6 dice" in tray.setup.message
    tray.live.end_setup()
    tray.next()
    assert len(tray.throws) == 1


def test_every_step_can_be_skipped(tray):
    tray.live.begin_setup(Step.WILD)
    tray.live.skip_step()
    tray.live.skip_step()
    assert (tray.setup.step, tray.setup.done) == (None, True)


def test_a_forgotten_set_up_lapses(tray, monkeypatch):
    tray.live.begin_setup(Step.WILD)
    monkeypatch.setattr("tray.live.setup_store._PATIENCE_SECONDS", 0)
    tray.until(lambda status: status.setup.step is None)
    assert "throws count again" in tray.setup.message


def test_dice_with_signs_are_warned_of(tray):
    tray.live.begin_setup(Step.WILD)
    tray.play("signs")
    assert troubles(tray.setup) == [Trouble.STRANGER]


def test_a_players_own_dice_name_them_until_forgotten(tray):
    tray.live.begin_setup(Step.PLAYER, " Ada ")
    tray.play("blue_dice")
    assert tray.setup.sets == (Taught("Ada", "blue", "yellow"),)
    tray.next()
    tray.play("complication")
    assert [each.owner for each in tray.throws] == ["Ada", None]
    tray.live.forget_set("Ada")
    assert tray.setup.sets == ()


@pytest.mark.parametrize("owner", [None, " ", "x" * 81])
def test_a_set_needs_an_owner(tray, owner):
    with pytest.raises(TrayError, match="whose dice"):
        tray.live.begin_setup(Step.PLAYER, owner)


WHITE, IVORY, RED = (0.8, 0.8, 0.8), (0.8, 0.76, 0.62), (0.5, 0.01, 0.01)


def throw_of(*bodies, doubt=None, size=40):
    return DetectedThrow(
        1, 0, tuple(Die(3, 0, 0, size, 0, Look(body, (0.1, 0.2, 0.1), "grey"), doubt) for body in bodies)
    )


def test_a_wild_die_too_like_the_others_is_refused():
    wizard = SetupWizard(Setup())
    wizard.begin(Step.WILD, None)
    wizard.see_throw(throw_of(IVORY))
    wizard.see_throw(throw_of(IVORY, WHITE, WHITE))
    assert (wizard.step, wizard.setup.sets, troubles(wizard.status(None))) == (Step.WILD, (), [Trouble.ALIKE])


def white_dice(*sizes):
    return DetectedThrow(
        1,
        0,
        tuple(Die(3, 0, 0, size, 0, Look(WHITE, (0.1, 0.2, 0.1), "white", size / 1280)) for size in sizes),
    )


@pytest.mark.parametrize(
    ("wild", "handful", "size"),
    [
        (66, (55, 67, 56), "larger"),
        (41, (55, 41), "smaller"),
        (61, (55, 61, 55), None),
        (66, (55, 66, 66), None),
        (66, (55, 55, 55), None),
        (66, (55, 66, 41), None),
    ],
)
def test_a_wild_die_of_the_same_colour_is_kept_only_if_its_size_stands_out(wild, handful, size):
    wizard = SetupWizard(Setup())
    wizard.begin(Step.WILD, None)
    wizard.see_throw(white_dice(wild))
    wizard.see_throw(white_dice(*handful))
    status = wizard.status(None)
    assert status.sets == ((Taught(None, "white", "white", size),) if size else ())
    assert (f"the {size} one" in status.message, status.done) == (bool(size), bool(size))


def test_a_players_wild_die_may_be_the_larger_one():
    wizard = SetupWizard(Setup())
    wizard.begin(Step.PLAYER, "Ada")
    wizard.see_throw(white_dice(55, 67, 56))
    assert wizard.status(None).sets == (Taught("Ada", "white", "white", "larger"),)


def white_dice_with(*markings):
    look = Look(WHITE, (0.1, 0.2, 0.1), "white", 55 / 1280)
    return DetectedThrow(1, 0, tuple(Die(3, 0, 0, 55, 0, replace(look, marking=each)) for each in markings))


PIPS, NUMERALS = Marking


@pytest.mark.parametrize(
    ("wild", "handful", "make"),
    [
        (NUMERALS, (PIPS, NUMERALS, PIPS), "numeral"),
        (PIPS, (NUMERALS, PIPS), "pipped"),
        (NUMERALS, (PIPS, NUMERALS, NUMERALS), None),
        (NUMERALS, (PIPS, PIPS, PIPS), None),
    ],
)
def test_a_wild_die_of_the_same_colour_is_kept_if_it_alone_is_of_its_kind(wild, handful, make):
    wizard = SetupWizard(Setup())
    wizard.begin(Step.WILD, None)
    wizard.see_throw(white_dice_with(wild))
    wizard.see_throw(white_dice_with(*handful))
    assert wizard.status(None).sets == ((Taught(None, "white", "white", make),) if make else ())


def test_a_players_wild_die_may_be_the_one_with_numerals():
    wizard = SetupWizard(Setup())
    wizard.begin(Step.PLAYER, "Ada")
    wizard.see_throw(white_dice_with(PIPS, NUMERALS, PIPS))
    assert wizard.status(None).sets == (Taught("Ada", "white", "white", "numeral"),)


def test_a_second_player_with_the_same_dice_is_refused():
    wizard = SetupWizard(Setup())
    for owner in ("Ada", "Bo"):
        wizard.begin(Step.PLAYER, owner)
        wizard.see_throw(throw_of(WHITE, WHITE, RED))
    assert [each.owner for each in wizard.setup.sets] == ["Ada"]
    assert (wizard.step, wizard.message) == (Step.PLAYER, "These look just like Ada’s.")


def test_a_test_throw_names_what_made_it_hard():
    wizard = SetupWizard(Setup())
    wizard.begin(Step.TEST, None)
    wizard.see_throw(throw_of(WHITE, RED, doubt=Doubt.GLARE, size=15))
    assert troubles(wizard.status(None)) == [Trouble.GLARE, Trouble.SMALL]
    assert "in doubt" in wizard.message


@pytest.mark.parametrize(
    ("spoil", "found"),
    [
        (lambda picture: picture, set()),
        (lambda picture: picture // 4, {Trouble.DARK}),
        (lambda picture: cv2.circle(picture, (600, 300), 40, (255, 255, 255), -1), {Trouble.GLARE}),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), {Trouble.BLUR}),
    ],
)
def test_the_empty_tray_shows_darkness_glare_and_blur(spoil, found):
    frame = next(frames_of("demo"))
    assert troubles_in_picture(spoil(np.array(frame.picture())), find_floor(frame.small)) == found


def test_a_check_up_reports_the_camera_and_its_troubles():
    found = check_camera(Recording(path_of("complication")), None)
    assert (found.width, found.height, round(found.fps), found.notices) == (640, 360, 30, ())
    dark = ScriptedCamera()
    dark.light = lambda picture, time: picture // 4
    assert troubles(check_camera(dark, None)) == [Trouble.DARK]


def test_the_first_format_is_still_read(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    setup = load_setup(tmp_path)
    assert (setup.done, setup.lens, setup.set_of(None).wild.colour) == (True, 3.4, "red")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "cannot be read"),
        ("[1, 2]", "its file is damaged"),
        ('{"floor": [[1e300, 0]]}', "outside the picture"),
        ('{"sets": [{"wild": {"body": [1, 1, 1], "floor": [0, 0, 0], "colour": "red"}}]}', "out of range"),
        ('{"version": 2}', "newer release"),
    ],
)
def test_a_file_that_cannot_be_used_is_reported_and_kept(start, tmp_path, content, complaint):
    (tmp_path / FILE_NAME).write_text(content)
    tray = start()
    assert complaint in tray.setup.message
    tray.live.adopt(Setup(done=True))
    assert load_setup(tmp_path).done
    assert (tmp_path / f"{FILE_NAME}.unreadable").read_text() == content


def test_set_up_works_on_a_card_that_cannot_be_written(start, tmp_path):
    (tmp_path / "file").touch()
    tray = start(folder=tmp_path / "file" / "data")
    tray.live.adopt(Setup(done=True))
    assert tray.setup.done
    assert "could not be saved" in tray.setup.message
