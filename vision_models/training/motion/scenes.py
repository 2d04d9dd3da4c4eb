"""The scripts of tests/recordings. Each ends every act with a pause, at which a test may hold it."""

from collections.abc import Callable

from vision_models.training.motion.moments import CRESTED, SIGNS, Piece
from vision_models.training.motion.script import WILD, Script, pool

SCENES: dict[str, Callable[[Script], None]] = {}


def scene(play: Callable[[Script], None]) -> Callable[[Script], None]:
    """Lists a script under its name, to be played from an empty tray."""

    def from_the_empty_tray(script: Script) -> None:
        script.wait(0.4)
        play(script)
        script.pause()

    SCENES[play.__name__] = from_the_empty_tray
    return play


def _again(script: Script, *plain: int, wild: int | None = None) -> list[Piece]:
    script.pause()
    script.scoop()
    script.wait(0.3)
    return script.throw(pool(*plain, wild=wild))


def _rethrow(script: Script, piece: Piece, face: int) -> Piece:
    script.pause()
    script.lift(piece)
    script.wait(0.3)
    return script.throw([(piece.colour, face)])[0]


@scene
def check(script: Script) -> None:
    """One pool is thrown and scooped up."""
    script.throw(pool(2, 3, 5, wild=4))
    script.pause()
    script.scoop()


@scene
def complication(script: Script) -> None:
    """The Wild Die shows a 1, thrown from outside the picture."""
    script.throw(pool(4, 2, wild=1), in_view=False)


@scene
def explosion(script: Script) -> None:
    """The Wild Die is thrown again twice, among the others."""
    *_, wild = script.throw(pool(2, 4, 1, wild=6))
    _rethrow(script, _rethrow(script, wild, 6), 2)


@scene
def explosion_alone(script: Script) -> None:
    """All is scooped up before the Wild Die is thrown again."""
    script.throw(pool(2, 4, 1, wild=6))
    _again(script, wild=3)


@scene
def same_spot(script: Script) -> None:
    """The Wild Die is thrown again, and lands where it lay on the same face."""
    *_, wild = script.throw(pool(3, 5, wild=6), until=lambda dice: _is_central(script, dice))
    spot = script.place_of(wild)
    script.pause()
    script.lift(wild)
    script.wait(0.3)
    script.throw(
        pool(wild=6), aim=spot, speed=600, until=lambda dice: abs(script.place_of(dice[0]) - spot) < 3
    )


def _is_central(script: Script, dice: list[Piece]) -> bool:
    return abs(script.place_of(dice[-1])) < 30 and all(map(script.is_flat, dice))


@scene
def knocked_over(script: Script) -> None:
    """The Wild Die's second throw turns over a die of the first."""
    *_, wild, victim = script.throw(
        [*pool(2, 4, wild=6), *pool(1)], until=lambda dice: _is_central(script, dice)
    )
    script.pause()
    script.lift(wild)
    script.wait(0.3)
    script.throw(
        pool(wild=3),
        aim=script.place_of(victim),
        speed=800,
        until=lambda _: script.face_of(victim) != 1 and all(map(script.is_flat, script.lying)),
    )


@scene
def bump(script: Script) -> None:
    """The table is bumped twice, and the second time a die tips."""
    first, *_ = script.throw(pool(2, 3, 5, wild=4))
    script.pause()
    script.bump()
    script.pause()
    script.bump(tipping=first)


@scene
def leftovers(script: Script) -> None:
    """One die stays in the tray through the next throw."""
    _, *others = script.throw(pool(5, 3, wild=2))
    script.pause()
    script.scoop(others)
    script.pause(0.4)
    script.throw(pool(1, 4, 6, wild=3))


@scene
def cocked(script: Script) -> None:
    """A die leans, and is thrown again."""

    def only_the_first_leans(dice: list[Piece]) -> bool:
        first, *others = dice
        return script.tilt_of(first) > 25 and all(map(script.is_flat, others))

    leaning, *_ = script.throw(pool(3, 2, 5, wild=4), until=only_the_first_leans)
    _rethrow(script, leaning, 6)


@scene
def handfuls(script: Script) -> None:
    """Two throws of six dice."""
    script.throw(pool(1, 2, 3, 4, 5, wild=3))
    _again(script, 2, 2, 4, 5, 6, wild=1)


@scene
def short_pool(script: Script) -> None:
    """A die missed the tray, and is thrown in well after the others."""
    script.throw(pool(2, 5, wild=3))
    script.pause(1.6)
    script.throw(pool(4))


@scene
def two_dice(script: Script) -> None:
    """Two throws of two dice, the second a double."""
    script.throw(pool(3, wild=5))
    _again(script, 2, wild=2)


@scene
def setup(script: Script) -> None:
    """The Wild Die alone and then with its pool, as set-up asks for them."""
    script.pause(0.6)
    script.throw(pool(wild=3))
    _again(script, 2, 4, 5, wild=3)


@scene
def blue_dice(script: Script) -> None:
    """Another player's set, whose Wild Die is yellow."""
    dice = [*pool(2, 4, 5, colour="blue"), ("yellow", 3)]
    script.throw(dice)
    script.pause()
    script.scoop()
    script.wait(0.3)
    script.throw([*pool(1, 6, colour="blue"), ("yellow", 5)])


@scene
def dark_dice(script: Script) -> None:
    """Black dice, and then dice as green as the felt."""
    script.throw(pool(1, 2, 5, wild=3, colour="black"))
    script.pause()
    script.scoop()
    script.wait(0.3)
    script.throw(pool(1, 4, wild=2, colour="green"))


@scene
def missed_the_tray(script: Script) -> None:
    """One die hops out, and lies on the table in plain view."""

    def one_beside(dice: list[Piece]) -> bool:
        stray = script.place_of(dice[0])
        return 150 < abs(stray.real) < 175 and abs(stray.imag) < 85 and all(map(script.lies_well, dice[1:]))

    script.throw(pool(6, 2, 5, wild=3), in_view=False, speed=1600, until=one_beside)


@scene
def signs(script: Script) -> None:
    """A lone die with no face to read, which makes no throw."""
    script.throw([(SIGNS, 1)])
    script.landings.clear()


@scene
def logo(script: Script) -> None:
    """A Wild Die with a logo for its 6 shows it in a pool, then alone, then in a pool again."""
    *_, wild = script.throw([*pool(2, 3), (CRESTED, 6)])
    _rethrow(script, wild, 6)
    script.pause()
    script.scoop()
    script.wait(0.3)
    script.throw([*pool(4, 5), (CRESTED, 6)])


@scene
def late(script: Script) -> None:
    """Two dice follow the others within a second of their rest."""
    script.throw(pool(2, 3, wild=4), in_view=False)
    script.wait(0.8 - (len(script.moments) - script.landings[-1].rested) / 30)
    script.throw(pool(5, 6), in_view=False, late=True)


@scene
def spinning(script: Script) -> None:
    """One die spins on its corner for five seconds."""
    script.throw(pool(2, 3, wild=4))
    script.spin("white", 5, 5)


@scene
def lingering(script: Script) -> None:
    """The hand stays over the tray until well after the dice have stopped."""
    script.throw(pool(2, 6, 3, wild=4), linger=2.5)


@scene
def counting(script: Script) -> None:
    """A finger pushes the dice into pairs."""
    dice = script.throw(pool(5, 5, 4, 6, wild=3))
    script.pause()
    for index, piece in enumerate(dice[:4]):
        script.push(piece, script.free_place(complex(-50 + 70 * (index // 2), 0)))
    script.withdraw()


@scene
def lifting(script: Script) -> None:
    """The dice are taken out one by one."""
    dice = script.throw(pool(1, 3, wild=5))
    script.pause()
    for piece in dice:
        script.lift(piece)
        script.wait(0.3)


@scene
def resting_hand(script: Script) -> None:
    """A hand lies still over the dice, and later trembles there."""
    *_, wild = script.throw(pool(1, 3, 4, wild=5))
    script.pause()
    script.rest_hand(script.place_of(wild), 2.5)
    script.pause(0.6)
    script.rest_hand(0j, 2, tremor_mm=1.5)


@scene
def set_down(script: Script) -> None:
    """A die is placed, not thrown."""
    script.set_down(WILD, 6, 20 + 10j)


@scene
def dropped(script: Script) -> None:
    """The die falls dead under the hand, and is never seen to roll."""
    script.throw(pool(wild=5), speed=100, linger=0.5)


@scene
def again_at_once(script: Script) -> None:
    """The hand never leaves the picture, and some faces come up again."""
    script.throw(pool(2, 3, 5, wild=4))
    script.pause()
    script.scoop(leave=False)
    script.wait(0.4)
    script.throw(pool(2, 3, 6, wild=4))


@scene
def old_faces(script: Script) -> None:
    """Fewer dice are thrown again, and fall under the hand on faces that were scooped up."""
    script.throw(pool(2, 3, 5, 6, wild=4))
    script.pause()
    script.scoop(leave=False)
    script.wait(0.4)
    script.throw(pool(2, wild=4), speed=100, linger=0.6)


@scene
def shaken(script: Script) -> None:
    """The camera shakes over dice that lie still."""
    script.throw(pool(2, 3, 5, wild=4))
    script.shake(1.5)
    script.pause()
    script.shake(1, widths=0.008)


@scene
def shifted(script: Script) -> None:
    """The tray is pushed aside between two throws."""
    script.throw(pool(2, 3, 5, wild=4))
    script.pause()
    script.shift_tray(20)
    _again(script, 1, 6, wild=2)
