"""Set-up, the doctor and throws on felts from black to pale, through real metering and the real nets."""

import queue
import threading

import numpy as np
import pytest

from tests.camera.rigs import picamera2_warnings
from tray.camera.exposure import Exposure
from tray.live.checkup import check_camera
from tray.live.live import Live
from tray.live.status import CameraState, Step
from vision_models.training.motion.film import Film
from vision_models.training.motion.moments import EDGE_MM, Moment, Piece, Pose
from vision_models.training.render.arrays import turn

pytestmark = picamera2_warnings
pi_5 = pytest.mark.parametrize("kind", ["imx708 on Pi 5"])

FELTS = {"black": "#1c1c1e", "navy": "#18243f", "green": "#24513f", "red": "#7a1a1e", "pale": "#c8c0a8"}
SKY_BLUE_AND_WHITE = ["sky", "white", "white", "white"]
PLACES = [(-20, -45), (30, 10), (-55, 25), (70, 50)]


@pytest.fixture(autouse=True)
def few_pixels(monkeypatch):
    monkeypatch.setattr("tray.camera.pi._MAIN_PIXELS", 640 * 360)


def rolling(film, colours, frames=12):
    """The pictures of dice that spin in from the left for 0.4 seconds, and the faces that they end on."""
    pieces = [Piece(colour, turn((n % 2, 1 - n % 2, 0), n * np.pi / 2)) for n, colour in enumerate(colours)]
    shots = []
    for left in np.linspace(1, 0, frames):
        poses = [
            Pose(np.array([x - 50 * left, y, EDGE_MM / 2]), turn((0, 0, 1), x + 4 * left)) for x, y in PLACES
        ]
        shots.append(film.shoot(Moment({piece: (pose,) for piece, pose in zip(pieces, poses, strict=False)})))
    return [picture for picture, _ in shots], sorted(die.face for die in shots[-1][1])


class Directed:
    """The Pi camera, filming a frame only when the test shows it one."""

    def __init__(self, camera, module):
        self._camera, self._module, self._pictures = camera, module, queue.Queue()
        self.name, self.meter, self.close = camera.name, camera.meter, camera.close
        self._shown = False

    def show(self, pictures):
        for picture in pictures:
            self._pictures.put(picture)
        self._pictures.join()

    def open(self, lens=None):
        self._camera.open(lens)

    def focus(self):
        self._module.shutter = None
        return self._camera.focus()

    def read(self):
        if self._shown:
            self._pictures.task_done()
        self._module.shutter = self._module.shutter or threading.Semaphore(0)
        try:
            self._module.scene, self._shown = self._pictures.get(timeout=0.2), True
        except queue.Empty:
            self._shown = False
        self._module.shutter.release()
        return self._camera.read()


@pytest.mark.parametrize(
    ("kind", "felt"), [*(("imx708 on Pi 5", felt) for felt in FELTS), ("imx708 on Pi 4", "black")]
)
def test_the_doctor_set_up_and_a_sky_blue_wild_die_work_on_any_felt(rig, felt):
    camera, module = rig
    film, throws = Film(640, FELTS[felt]), []
    empty, _ = film.shoot(Moment({}))
    (alone, _), (handful, faces) = rolling(film, ["sky"]), rolling(film, SKY_BLUE_AND_WHITE)
    module.light.lamp = (0.45, 0.7, 0.9)
    for module.scene in (empty, handful[-1]):
        assert check_camera(type(camera)(), None).notices == ()

    module.scene, directed = empty, Directed(camera, module)
    with Live(directed, None, lambda throw, _: throws.append(throw)) as live:

        def show(pictures, then):
            directed.show([*pictures, *[pictures[-1]] * then])
            live.read_upload(empty[:32, :32])  # An upload is read only when the camera has nothing waiting.

        show([empty], 60)
        show(handful, 30)
        show([empty], 10)
        assert live.status().camera is CameraState.OK
        live.begin_setup()
        show([empty], 15)
        assert live.status().setup.step is Step.WILD
        for pictures in (alone, handful, handful):
            show(pictures, 12)
            show([empty], 30)
        setup = live.status().setup
    assert (setup.done, setup.notices, bool(setup.floor)) == (True, (), True)
    before_set_up, after = ([each for each in throws if each.number == n][-1] for n in (1, 4))
    for throw in (before_set_up, after):
        assert (sorted(die.face for die in throw.dice), throw.sure, throw.wild_sure) == (faces, True, True)
        assert [throw.dice[index].look.colour for index in throw.wild] != ["white"]


def felt_with(level=None, felt=28):
    """Felt that fills the view, and a patch as large as a die."""
    scene = np.full((360, 640, 3), felt, np.uint8)
    scene[170:196, 300:326] = level or felt
    return scene


def after(camera, frames):
    """The levels of the patch and of the felt."""
    small = [camera.read().small for _ in range(frames)][-1]
    return int(small[91, 156, 1]), int(small[40, 40, 1])


@pi_5
def test_exposure_falls_until_a_white_die_no_longer_clips_and_stays_there(rig):
    camera, module = rig
    module.scene = felt_with(felt=40)
    camera.open(lens=3.0)
    module.scene = felt_with(240, felt=40)
    assert after(camera, 3)[0] == 255
    die, felt = after(camera, 80)
    assert 180 < die < 242
    module.scene = felt_with(felt=40)
    camera.meter()
    assert after(camera, 40)[1] == pytest.approx(felt, abs=3)
    camera.close()
    camera.open(lens=3.0)
    assert after(camera, 1)[1] == pytest.approx(felt, abs=3)


@pi_5
def test_a_lamp_in_view_is_not_taken_for_a_die(rig):
    camera, module = rig
    module.scene = felt_with(felt=14)
    camera.open(lens=3.0)
    _, felt = after(camera, 10)
    module.scene = felt_with(255, felt=14)
    assert after(camera, 130) == pytest.approx((255, felt), abs=10)


def test_exposure_rises_while_all_that_moves_is_dim_but_not_while_the_tray_is_idle():
    still = np.full((180, 320, 3), 108, np.uint8)
    moving = [still.copy() for _ in range(2)]
    moving[0][20:40, 20:40] = moving[1][60:80, 20:40] = 150
    idle, played = Exposure(), Exposure()
    assert not any(idle.correction(still) for _ in range(900))
    assert [factor for n in range(330) if (factor := played.correction(moving[n % 2]))] == [2]
