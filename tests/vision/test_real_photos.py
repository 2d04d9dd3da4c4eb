"""The model card's figures on real photos must not fall. Raise these when the reader gets better."""

from itertools import permutations

import cv2
import pytest

from tray.labelled.cases import load_cases
from tray.labelled.scoring import add_up, try_case
from tray.vision.teaching.likeness import same_face


@pytest.fixture
def results(reader, shared):
    cv2.setNumThreads(1)

    def results(group, source="*"):
        folders = [labels.parent for labels in (shared / "photos" / group).glob(f"{source}/labels.jsonl")]
        return [try_case(reader, folder, case) for folder in folders for case in load_cases(folder)]

    return results


def test_overhead(results):
    score = add_up(results("overhead"))
    assert score.exact >= 321
    assert score.silently_wrong == 0
    assert score.in_doubt <= 26
    assert score.wild_right >= 28
    assert score.wild_wrong == 0


def test_hard(results):
    score = add_up(results("hard"))
    assert score.exact >= 260
    assert score.silently_wrong <= 2
    assert score.in_doubt <= 131


def test_awkward(results):
    score = add_up(results("awkward"))
    assert score.exact >= 62
    assert score.silently_wrong <= 3
    assert score.in_doubt <= 15


def test_a_taught_numeral_is_known_again_and_is_taken_for_no_other(results):
    photos = results("numerals", "baylor-tray")
    assert not any(each.reading.sure for each in photos)
    signed = [
        (each.case.faces, thing.signature)
        for each in photos
        for thing in each.reading.things
        if thing.signature
    ]
    matches = [a == b for (a, seen), (b, taught) in permutations(signed, 2) if same_face(seen, taught)]
    assert len(matches) >= 140
    assert all(matches)


def test_no_dice(results):
    readings = [result.reading for result in results("no-dice")]
    assert len(readings) >= 40
    assert [reading for reading in readings if reading.dice and reading.sure] == []
