"""The judge of the scenes and of the evening must be able to fail them."""

from dataclasses import replace

import pytest

from tray.throws.throw import DetectedThrow
from tray.vision.reading import Die, Look
from vision_models.training.motion.judge import judge
from vision_models.training.motion.truth import Landing

DIE = Die(4, 0, 0, 30, 0, Look((1, 1, 1), (1, 1, 1), "white"))
RIGHT = DetectedThrow(1, 34, (DIE,), wild=(0,))


@pytest.mark.parametrize(
    ("throws", "faults"),
    [
        ([RIGHT], {}),
        ([], {"missed": [30]}),
        ([RIGHT, replace(RIGHT, number=2, frame=50)], {"doubled": [50]}),
        ([replace(RIGHT, number=9, frame=5), RIGHT], {"phantom": [5]}),
        ([RIGHT, replace(RIGHT, number=2, frame=500)], {"phantom": [500]}),
        ([replace(RIGHT, dice=(replace(DIE, face=5),)), RIGHT], {"silently_wrong": [34]}),
        ([replace(RIGHT, wild=())], {"silently_wrong": [34]}),
        ([replace(RIGHT, unclear=True)], {"in_doubt": [34]}),
    ],
)
def test_each_kind_of_fault_is_found(throws, faults):
    assert judge(throws, [Landing(10, 30, (4,), 4)]).faults == faults
