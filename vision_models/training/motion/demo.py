"""The demo's recording: a short fight, with a shot that explodes and some bad luck."""

from vision_models.training.motion.script import Script, pool

_TIME_TO_LOOK = 4.5


def demo(script: Script) -> None:
    """Begins and ends on the empty tray, so that it loops."""
    script.wait(0.6)
    *_, wild = script.throw(pool(2, 4, 1, wild=6))
    script.pause(_TIME_TO_LOOK + 1.5)
    script.lift(wild)
    script.wait(0.4)
    script.throw(pool(wild=4))
    for dice in (
        pool(5, 3, 4, 6, wild=4),
        pool(6, 4, 5, wild=3),
        pool(2, 3, wild=2),
        pool(4, 2, wild=1),
        pool(3, 6, 1, 5, 5, wild=5),
        pool(2, 6, 4, 3, 1, 4, 6, wild=3),
    ):
        script.pause(_TIME_TO_LOOK)
        script.scoop()
        script.wait(0.4)
        script.next_player()
        script.throw(dice)
    script.pause(_TIME_TO_LOOK - 1)
    script.scoop()
    script.wait(0.2)
