import numpy as np
import pytest

from tests.recordings.player import frames_of, truth_of
from tray.throws.floor import find_again, find_floor


def box(outline):
    return [*np.min(outline, axis=0), *np.max(outline, axis=0)]


def test_the_floor_of_our_tray_is_found_and_followed_when_pushed():
    smalls = [frame.small for frame in frames_of("shifted")]
    floor = find_floor(smalls[0])
    # 250 × 180 mm, in a view of 390 × 219.
    assert box(floor) == pytest.approx([0.18, 0.09, 0.82, 0.91], abs=0.02)
    pushed = find_again(smalls[truth_of("shifted").pauses[1]], floor)
    assert np.subtract(box(pushed), box(floor)) == pytest.approx([20 / 390, 0, 20 / 390, 0], abs=0.01)


def test_a_bare_table_has_no_floor():
    assert find_floor(np.full((180, 320, 3), (60, 110, 50), np.uint8)) == ()
