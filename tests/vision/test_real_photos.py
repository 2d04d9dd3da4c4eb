"""The model card's figures on real photos must not fall. Raise these when the reader gets better."""

import cv2
import pytest

from tray.labelled.cases import load_cases
from tray.labelled.scoring import add_up, try_case


@pytest.fixture
def results(reader, shared):
    cv2.setNumThreads(1)

    def results(group):
        folders = [labels.parent for labels in (shared / "photos" / group).glob("*/labels.jsonl")]
        return [try_case(reader, folder, case) for folder in folders for case in load_cases(folder)]

    return results


def test_overhead(results):
    score = add_up(results("overhead"))
    assert score.exact >= 320
    assert score.silently_wrong <= 1
    assert score.in_doubt <= 26
    assert score.wild_right >= 28
    assert score.wild_wrong == 0


def test_hard(results):
    score = add_up(results("hard"))
    assert score.exact >= 260
    assert score.silently_wrong <= 2


def test_no_dice(results):
    readings = [result.reading for result in results("no-dice")]
    assert len(readings) >= 40
    assert [reading for reading in readings if reading.dice and reading.sure] == []
