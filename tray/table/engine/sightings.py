"""A throw that the camera saw, as the handful that the table keeps."""

from msgspec.structs import replace

from tray.table.model.dice import Handful, Out, RolledDie
from tray.throws.throw import DetectedThrow
from tray.vision import reading
from tray.vision.colours import GAMMA


def handful_of(throw: DetectedThrow, picture: reading.Picture | None) -> Handful:
    """The thrown dice come first, so that their places do not tell what else lay in the tray."""
    dice = [_die(die, wild=index in throw.wild) for index, die in enumerate(throw.dice)]
    if throw.named:
        dice = [replace(die, source="corrected") for die in dice]
    dice += [
        RolledDie(
            0,
            out="suspect",
            doubt=each.doubt,
            x=round(each.x),
            y=round(each.y),
            size=max(round(each.size), 1),
        )
        for each in throw.suspects
    ]
    dice += [_die(die, out="leftover") for die in throw.leftovers]
    height, width = (0, 0) if picture is None else picture.shape[:2]
    return Handful(
        tuple(dice),
        unclear=throw.unclear,
        wild_unsure=not throw.wild_sure,
        owner=throw.owner,
        width=width,
        height=height,
    )


def _die(die: reading.Die, *, wild: bool = False, out: Out | None = None) -> RolledDie:
    levels = (round(255 * min(max(float(part), 0.0), 1.0) ** (1 / GAMMA)) for part in die.look.body)
    return RolledDie(
        int(die.face),
        wild=wild,
        out=out,
        doubt=die.doubt,
        x=round(die.x),
        y=round(die.y),
        size=round(die.size),
        angle=round(die.angle),
        colour=die.look.colour,
        tint=f"#{bytes(levels).hex()}",
    )
