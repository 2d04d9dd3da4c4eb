"""What people do at a tray, as verbs. Each adds its frames to the script."""

import cmath
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision_models.training.motion.film import body_of
from vision_models.training.motion.moments import EDGE_MM, FPS, Grip, Hand, Moment, Piece, Pose
from vision_models.training.motion.truth import Landing
from vision_models.training.motion.world import World
from vision_models.training.render.arrays import turn
from vision_models.training.render.our_tray import FLOOR_MM

WILD = "red"
_OUT_OF_VIEW_MM = 400
_SKINS = ("#d9a384", "#b07850", "#6e4630", "#e8bca0")
_CUBE_TURNS = [
    matrix
    for order in itertools.permutations(range(3))
    for signs in itertools.product((1, -1), repeat=3)
    if np.linalg.det(matrix := np.eye(3)[list(order)] * signs) > 0
]

Dice = Sequence[tuple[str, int]]
"""Each die's colour, and the face that it is to show."""


def pool(*plain: int, wild: int | None = None, colour: str = "white") -> Dice:
    """Plain dice of one colour and, if it is given, a Wild Die."""
    return [(colour, face) for face in plain] + ([(WILD, wild)] if wild else [])


class Script:
    """Places on the floor are complex numbers, in millimetres from the tray's centre."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.moments: list[Moment] = []
        self.landings: list[Landing] = []
        self.pauses: list[int] = []
        self._world = World()
        self._hand: Hand | None = None
        self.shift = 0j
        self._held: dict[Piece, tuple[Pose, Hand]] = {}
        self._thrown: list[Piece] = []
        self.next_player()

    @property
    def lying(self) -> list[Piece]:
        """The dice that no hand holds."""
        return list(self._world.poses)

    def place_of(self, piece: Piece) -> complex:
        """Where a die's centre is."""
        return complex(*self._world.poses[piece].position[:2])

    def face_of(self, piece: Piece) -> int:
        """The face that is most nearly up."""
        return body_of(piece, self._world.poses[piece]).top

    def is_flat(self, piece: Piece) -> bool:
        """It lies flat, and on the floor."""
        pose = self._world.poses[piece]
        return pose.flat and pose.position[2] < EDGE_MM * 0.55

    def tilt_of(self, piece: Piece) -> float:
        """In degrees from flat."""
        return float(np.degrees(np.arccos(min(1, np.abs(self._world.poses[piece].rotation[2]).max()))))

    def free_place(self, near: complex, room_mm: float = 24) -> complex:
        """A place near the given one, with no die within `room_mm`."""
        places = self.rng.uniform(-0.5, 0.5, (300, 2)) * np.subtract(FLOOR_MM, 40) @ (1, 1j)
        taken = [self.place_of(each) for each in self.lying]
        free = [complex(each) for each in places if all(abs(each - other) > room_mm for other in taken)]
        return min(free, key=lambda each: abs(each - near))

    def next_player(self) -> None:
        """Someone from another side of the table."""
        self._heading = self.rng.integers(4) * np.pi / 2 + self.rng.uniform(-0.5, 0.5)
        self._skin = str(self.rng.choice(_SKINS))

    def wait(self, seconds: float) -> None:
        """Time passes, and whatever moves goes on moving."""
        for _ in range(round(seconds * FPS)):
            self._frame()

    def pause(self, seconds: float = 1.2) -> None:
        """Ends an act."""
        self.wait(seconds)
        self.pauses.append(len(self.moments) - 1)

    def lay(self, dice: Dice, places: Sequence[complex]) -> list[Piece]:
        """Dice that are simply there."""
        pieces = [Piece(colour) for colour, _ in dice]
        for piece, place in zip(pieces, places, strict=True):
            position = np.array([place.real, place.imag, EDGE_MM / 2])
            self._world.put(piece, Pose(position, turn((0, 0, 1), self.rng.uniform(0, 7))))
        self._show(pieces, dice)
        return pieces

    def throw(
        self,
        dice: Dice,
        *,
        in_view: bool = True,
        linger: float = 0.1,
        aim: complex | None = None,
        speed: float | None = None,
        late: bool = False,
        until: Callable[[list[Piece]], bool] | None = None,
    ) -> list[Piece]:
        """Tries again until all dice lie flat in the tray or, if that is given, `until` holds.

        The hand lets go `in_view` or outside it, and stays for `linger`. `late` dice join the last throw.
        """
        before, start, hand = dict(self._world.poses), len(self.moments), self._hand
        for _ in range(5000):
            self._hand = hand
            pieces = [Piece(colour) for colour, _ in dice]
            released = self._let_go(pieces, in_view, linger, aim, speed or self.rng.uniform(550, 1000))
            if self._world.still and (until(pieces) if until else all(map(self.lies_well, self.lying))):
                self._land(pieces, dice, released, late)
                return pieces
            del self.moments[start:]
            self._world.rewind(before)
        raise RuntimeError("The dice would not land as the script asks.")

    def spin(self, piece_colour: str, face: int, seconds: float) -> Piece:
        """One more die for the last throw, which spins on its corner meanwhile and then falls."""
        piece, released = Piece(piece_colour), self.landings[-1].released
        upright = turn((1, -1, 0), np.arctan(2**0.5))
        spot = self.free_place(0, 45)

        def at(frame: float) -> Pose:
            time = (frame - released) / FPS
            place = spot + 2 * cmath.exp(3j * time) + 250 * cmath.exp(1j * self._heading) * -np.exp(-9 * time)
            rotation = turn((0, 0, 1), 70 * time - 3 * time**2) @ upright
            return Pose(np.array([place.real, place.imag, EDGE_MM * 0.8]), rotation)

        self.wait(seconds - (len(self.moments) - released) / FPS)
        for frame in range(released, len(self.moments)):
            self.moments[frame].dice[piece] = tuple(at(frame - early) for early in (0.25, 0.125, 0))
        self._world.put(piece, at(len(self.moments)), (0, 0, 100), (3, 0, 20))
        self._settle()
        self._land([piece], [(piece_colour, face)], released, late=True)
        return piece

    def scoop(self, pieces: Sequence[Piece] | None = None, *, leave: bool = True) -> None:
        """Gathers dice, by default all, under the palm. Unless the hand is to `leave`, it throws next."""
        left = list(self.lying if pieces is None else pieces)
        while left:
            nearest = min(left, key=lambda each: (self.place_of(each) / cmath.exp(1j * self._heading)).real)
            self._reach(self.place_of(nearest), 42, Grip.PALM, 0.15)
            under = [each for each in left if abs(self.place_of(each) - self.place_of(nearest)) < 36]
            self._close(1.0)
            for piece in under:
                self._world.take(piece)
                left.remove(piece)
        if leave:
            self.withdraw()

    def lift(self, piece: Piece) -> None:
        """Takes one die between finger and thumb."""
        self._reach(self.place_of(piece), 18, Grip.PINCH, 0)
        self._close(1.0)
        assert self._hand
        self._held[piece] = self._world.poses[piece], self._hand
        self._world.take(piece)
        self.withdraw()

    def set_down(self, colour: str, face: int, place: complex) -> Piece:
        """Places a die between finger and thumb."""
        [piece] = self.lay([(colour, face)], [place])
        pose = self._world.poses[piece]
        self._world.take(piece)
        self._held[piece] = pose, Hand(place.real, place.imag, 18, 0)
        self._reach(place, 18, Grip.PINCH, 1)
        del self._held[piece]
        self._world.put(piece, pose)
        self._close(0)
        self.withdraw()
        return piece

    def push(self, piece: Piece, to: complex) -> None:
        """Slides a die under a fingertip. The hand stays until `withdraw`."""
        pose, start = self._world.poses[piece], self.place_of(piece)
        self._reach(start, 18, Grip.POINT, 1)
        assert self._hand
        self._held[piece] = pose, self._hand
        self._world.take(piece)
        self._reach(to, 18, Grip.POINT, 1, mm_a_second=220)
        self._world.put(piece, self._carried(piece))
        del self._held[piece]

    def rest_hand(self, place: complex, seconds: float, tremor_mm: float = 0.0) -> None:
        """Holds a palm over a place, and then takes it away."""
        self._reach(place, 40, Grip.PALM, 0.3)
        assert self._hand
        hand = replace(self._hand, speed=0)
        for frame in range(round(seconds * FPS)):
            self._hand = replace(hand, x=hand.x + tremor_mm * np.sin(frame / 4))
            self._frame()
        self.withdraw()

    def withdraw(self) -> None:
        """The hand leaves the picture, with whatever it holds."""
        if self._hand:
            self._glide(self._outside(self._hand), self.rng.uniform(0.35, 0.5))
        self._hand, self._held = None, {}

    def bump(self, tipping: Piece | None = None) -> None:
        """A knee hits the table: the camera shakes, the dice hop, and one may tip over."""
        before, start = dict(self._world.poses), len(self.moments)
        face = self.face_of(tipping) if tipping else 0
        for _ in range(200):
            for piece, pose in before.items():
                push = np.append(self.rng.normal(0, 45, 2), self.rng.uniform(100, 250))
                roll = self.rng.normal(0, 22 if piece is tipping else 1.5, 3)
                self._world.put(piece, pose, push, roll)
            self.shake(0.4)
            self._settle()
            if all(map(self.is_flat, before)) and not (tipping and self.face_of(tipping) == face):
                return
            del self.moments[start:]
            self._world.rewind(before)
        raise RuntimeError("The die would not tip.")

    def shake(self, seconds: float, widths: float = 0.004) -> None:
        """The mast rings. By default it starts at five pixels in 1280."""
        bearing = cmath.exp(1j * self.rng.uniform(0, 7))
        for share in self._shares(seconds):
            jolt = widths * (1 - share) * bearing * np.sin(2 * np.pi * 7 * share * seconds)
            self._frame((jolt.real, jolt.imag))

    def shift_tray(self, by: complex, seconds: float = 0.3) -> None:
        """Pushes the tray over the table, dice and all."""
        start = self.shift
        for share in self._shares(seconds):
            self.shift = start + by * _eased(share)
            self._frame()

    def _let_go(
        self, pieces: list[Piece], in_view: bool, linger: float, aim: complex | None, speed: float
    ) -> int:
        """Plays a throw to its end, and returns the frame of the release."""
        rng, ahead = self.rng, cmath.exp(1j * self._heading)
        rim = 1 / max(abs(ahead.real) / FLOOR_MM[0], abs(ahead.imag) / FLOOR_MM[1]) / 2
        place = -ahead * (rim - rng.uniform(0, 25) if in_view else rim + 45) + 1j * ahead * rng.uniform(
            -25, 25
        )
        height, course = 60 if in_view else 105, ahead
        if aim is not None:
            course = (aim - place) / abs(aim - place)
        if in_view:
            self._reach(place, height + 20, Grip.PALM, 1)
        else:
            self.withdraw()
        cells = sorted(itertools.product(range(-1, 2), range(-1, 2), range(3)), key=lambda cell: cell[2])
        for piece, (forward, sideways, layer) in zip(pieces, cells[4::-1] + cells[5:], strict=False):
            start = place + complex(forward, sideways) * 23 * ahead
            velocity = course * (speed if in_view else speed / 3 + 600) + complex(*rng.normal(0, 70, 2))
            position = np.array([start.real, start.imag, height + 23 * layer])
            pose = Pose(position, turn(rng.normal(size=3), rng.uniform(0, 7)))
            # Dice roll off the fingers, so they leave with topspin.
            spin = rng.normal((-velocity.imag / 35, velocity.real / 35, 0), 18)
            self._world.put(piece, pose, (velocity.real, velocity.imag, -50), spin)
        released = len(self.moments)
        if in_view:
            self._close(0)
            self.wait(linger)
            self.withdraw()
        self._settle()
        return released

    def _land(self, pieces: list[Piece], dice: Dice, released: int, late: bool) -> None:
        self._show(pieces, dice)
        final = self._world.poses
        rested = 1 + max(
            frame
            for frame in range(released, len(self.moments))
            for piece, poses in self.moments[frame].dice.items()
            if frame == released or poses[0].gap(final[piece]) > 0.3
        )
        if late:
            released, pieces = self.landings.pop().released, self._thrown + pieces
        self._thrown = pieces
        wild = next((self.face_of(each) for each in pieces if each.colour in (WILD, "yellow")), None)
        self.landings.append(Landing(released, rested, tuple(sorted(map(self.face_of, pieces))), wild))

    def _show(self, pieces: list[Piece], dice: Dice) -> None:
        """Repaints each die, for all of its flight, so that it has landed on the face that was asked for."""
        for piece, (_, face) in zip(pieces, dice, strict=True):
            for piece.turn in self.rng.permutation(_CUBE_TURNS):
                if self.face_of(piece) == face:
                    break

    def lies_well(self, piece: Piece) -> bool:
        """It lies flat, and within the tray."""
        place = self.place_of(piece)
        return self.is_flat(piece) and abs(place.real) < FLOOR_MM[0] / 2 and abs(place.imag) < FLOOR_MM[1] / 2

    def _settle(self) -> None:
        for _ in range(4 * FPS):
            if self._world.still:
                return
            self._frame()

    def _reach(
        self, place: complex, height: float, grip: Grip, curl: float, mm_a_second: float = 700
    ) -> None:
        target = Hand(place.real, place.imag, height, self._heading, curl, grip, self._skin)
        self._hand = self._hand or self._outside(target)
        self._glide(target, 0.1 + min(0.6, abs(place - complex(self._hand.x, self._hand.y)) / mm_a_second))

    def _close(self, curl: float) -> None:
        assert self._hand
        self._glide(replace(self._hand, curl=curl), 0.1)

    def _outside(self, hand: Hand) -> Hand:
        back = complex(hand.x, hand.y) - _OUT_OF_VIEW_MM * cmath.exp(1j * hand.heading)
        return replace(hand, x=back.real, y=back.imag, z=90)

    def _glide(self, to: Hand, seconds: float) -> None:
        start = self._hand
        assert start
        for share in self._shares(seconds):
            x, y, z, curl = (
                getattr(start, name) + (getattr(to, name) - getattr(start, name)) * _eased(share)
                for name in ("x", "y", "z", "curl")
            )
            speed = abs(complex(to.x - start.x, to.y - start.y)) * 6 * share * (1 - share) / seconds
            self._hand = replace(to, x=x, y=y, z=z, curl=curl, speed=speed)
            self._frame()

    def _carried(self, piece: Piece) -> Pose:
        assert self._hand
        (pose, then), now = self._held[piece], self._hand
        return Pose(pose.position + np.array([now.x - then.x, now.y - then.y, now.z - then.z]), pose.rotation)

    def _frame(self, jolt: tuple[float, float] = (0.0, 0.0)) -> None:
        dice = self._world.step() | {piece: (self._carried(piece),) for piece in self._held}
        shift, hand = self.shift, self._hand
        if hand:
            hand = replace(hand, x=hand.x + shift.real, y=hand.y + shift.imag)
        self.moments.append(Moment(dice, hand, (shift.real, shift.imag), jolt))

    @staticmethod
    def _shares(seconds: float) -> Iterator[float]:
        frames = max(1, round(seconds * FPS))
        return ((frame + 1) / frames for frame in range(frames))


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)
