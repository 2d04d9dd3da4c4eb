"""The manual's figures on real photos must not fall. Raise these when the reader gets better."""

import json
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
    assert score.in_doubt <= 126


def test_awkward(results):
    score = add_up(results("awkward"))
    assert score.exact >= 70
    assert score.silently_wrong == 0
    assert score.in_doubt <= 14


def test_numerals(results, shared):
    labels = (shared / "photos" / "numerals").glob("*/labels.jsonl")
    lines = [(each.parent, json.loads(line)) for each in labels for line in each.read_text().splitlines()]
    crops = {folder / line["image"] for folder, line in lines if line.get("crop")}
    photos = results("numerals")
    assert add_up(photos).silently_wrong == 0
    assert add_up([each for each in photos if each.path in crops]).exact >= 40
    score = add_up([each for each in photos if each.path not in crops])
    assert score.exact >= 77
    assert score.in_doubt <= 26


def test_a_confirmed_numeral_is_known_again_and_is_taken_for_no_other(results, monkeypatch):
    monkeypatch.setattr("tray.vision.verdicts.doubts._two_agree", lambda _: False)
    photos = results("numerals", "baylor-tray")
    signed = [
        (each.case.faces, thing.signature)
        for each in photos
        for thing in each.reading.things
        if thing.signature
    ]
    matches = [a == b for (a, seen), (b, taught) in permutations(signed, 2) if same_face(seen, taught)]
    assert len(matches) >= 200
    assert all(matches)


def test_no_dice(results):
    readings = [result.reading for result in results("no-dice")]
    assert len(readings) >= 90
    assert [reading for reading in readings if reading.dice and reading.sure] == []
