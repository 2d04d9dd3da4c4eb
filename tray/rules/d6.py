"""What holds for a pool of six-sided dice with a Wild Die, in any game that throws one."""

from collections.abc import Sequence

from tray.rules.prompts import NextThrow

EXPLODES_ON = 6
THROW_AGAIN = NextThrow("explode", 1, "Throw the Wild Die again", wild=True)


def more_dice(thrown: int, wanted: int) -> NextThrow:
    """The rest of a pool that is thrown in several handfuls."""
    return NextThrow("more", wanted - thrown, f"{thrown} of {wanted}, throw {wanted - thrown} more")


def explosion(faces: Sequence[int]) -> tuple[int, ...]:
    """The rethrows of a die that count: those up to the first that is not a 6."""
    end = next((index + 1 for index, face in enumerate(faces) if face != EXPLODES_ON), None)
    return tuple(faces[:end])


def still_exploding(faces: Sequence[int]) -> bool:
    """Whether a die that explodes, and has been thrown again with these faces, is thrown once more."""
    return all(face == EXPLODES_ON for face in faces)
