"""An evening of play, made up as it goes."""

import cmath
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from tray.camera.camera import Frame, frame_of
from tray.vision.reading import Picture
from vision_models.training.motion.film import Film
from vision_models.training.motion.light import LIGHTS, Light, grain
from vision_models.training.motion.moments import FPS, Moment, Piece
from vision_models.training.motion.script import WILD, Script, pool
from vision_models.training.motion.truth import Landing, knowing

_THROWS_A_SITTING = 5


@dataclass(frozen=True)
class Sitting:
    """A few throws, filmed. Frames count from the evening's start, and the first here is `first`.

    `in_view` has, for each landing, the first frame in which all dice lie still with no hand over them.
    """

    first: int
    frames: list[Frame]
    landings: list[Landing]
    in_view: list[int]


def evening(throws: int, seed: int) -> Iterator[Sitting]:
    """Each in another light. As on a Pi, a frame's full picture is made only when it is asked for."""
    small, full, first = Film(480), Film(1280), 0
    lights: list[Light] = [*LIGHTS.values(), *[lambda picture, time: picture] * 2]
    for index, light in zip(range(0, throws, _THROWS_A_SITTING), itertools.cycle(lights)):
        script = Script(seed * 100_000 + index)
        _play(script, min(_THROWS_A_SITTING, throws - index))
        frames, plain = [], []
        for number, moment in enumerate(script.moments, first):
            preview = frame_of(_expose(small, moment, light, number / FPS), 0).small
            picture = functools.partial(_expose, full, moment, light, number / FPS)
            frames.append(Frame(number / FPS, preview, picture))
            plain.append(sum(not each.doubt for each in small.shoot(moment)[1]) == len(moment.dice))
        landings = [
            Landing(each.released + first, each.rested + first, each.faces, each.wild)
            for each in script.landings
        ]
        yield Sitting(
            first, frames, landings, [first + plain.index(True, each.rested) for each in script.landings]
        )
        first += len(frames)


def _expose(film: Film, moment: Moment, light: Light, time: float) -> Picture:
    picture, visible = film.shoot(moment)
    return knowing(grain(light(picture, time), time), visible)


def _play(script: Script, throws: int) -> None:
    """So many throws, with all that people do between them. It begins and ends on the empty tray."""
    rng = script.rng
    script.wait(0.5)
    while len(script.landings) < throws:
        wild = _throw_a_pool(script)
        while script.face_of(wild) == 6 and len(script.landings) < throws:
            script.wait(rng.uniform(0.5, 1.5))
            script.lift(wild)
            script.wait(rng.uniform(0.2, 0.6))
            [wild] = script.throw(pool(wild=_face(script)))
        script.wait(rng.uniform(0.6, 1.4))
        _fidget(script)
        plain = [each for each in script.lying if each.colour != WILD]
        left = plain[: rng.integers(1, 3)] if rng.random() < 0.25 else []
        passed_on = rng.random() < 0.8
        script.scoop([each for each in script.lying if each not in left], leave=passed_on)
        script.wait(rng.uniform(0.2, 0.8))
        if passed_on:
            script.next_player()
    script.scoop()
    script.shift_tray(-script.shift)
    script.wait(0.5)


def _face(script: Script) -> int:
    return int(script.rng.integers(1, 7))


def _throw_a_pool(script: Script) -> Piece:
    rng = script.rng
    dice = pool(
        *(_face(script) for _ in range(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8]))), wild=_face(script)
    )
    in_view = rng.random() < 0.75
    *_, wild = script.throw(dice, in_view=in_view, linger=rng.choice([0, 0.1, 0.1, 0.3, 0.8]))
    if not in_view and rng.random() < 0.25:
        script.wait(rng.uniform(0.1, 0.5))
        script.throw(pool(_face(script)), in_view=False, late=True)
    return wild


def _fidget(script: Script) -> None:
    rng, dice = script.rng, script.lying
    chance = rng.random()
    if chance < 0.08:
        script.bump(tipping=dice[0] if rng.random() < 0.5 else None)
    elif chance < 0.15:
        for piece in dice[:3]:
            script.push(piece, script.free_place(0))
        script.withdraw()
    elif chance < 0.2:
        script.rest_hand(script.place_of(dice[0]), rng.uniform(0.5, 2.5), rng.choice([0, 1.5]))
    elif chance < 0.24:
        script.shake(1)
    elif chance < 0.27:
        script.shift_tray(-script.shift or 20 * cmath.exp(1j * rng.uniform(-0.3, 0.3)))
    else:
        return
    script.wait(0.6)
