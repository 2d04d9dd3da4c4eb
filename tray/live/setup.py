"""What set-up has learnt, and the file that keeps it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from tray.durable import write_durably
from tray.errors import TrayError
from tray.throws.floor import Outline
from tray.vision.teaching.taught import TaughtFaces
from tray.vision.wild import DiceColours

_VERSION = 1
FILE_NAME = "setup.json"


@dataclass(frozen=True, slots=True)
class Setup:
    """`die_share` is a die's edge as a share of the picture's width."""

    version: int = _VERSION
    done: bool = False
    lens: float | None = None
    floor: Outline = ()
    die_share: Annotated[float, msgspec.Meta(gt=0.002, lt=0.6)] | None = None
    sets: tuple[DiceColours, ...] = ()
    faces: TaughtFaces = ()

    def __post_init__(self) -> None:
        looks = [look for each in self.sets for look in (each.plain, each.wild) if look]
        looks += [each.signature.look for each in self.faces]
        if not all(0 < part < 100 for look in looks for part in look.body + look.floor):
            raise ValueError("a colour is out of range")
        if not all(look.share is None or look.share > 0 for look in looks):
            raise ValueError("a die has no size")
        if not all(0 <= share <= 1 for corner in self.floor for share in corner):
            raise ValueError("the floor lies outside the picture")

    def set_of(self, owner: str | None) -> DiceColours:
        """The owner's dice, or an empty set if none were taught. The table's own have no owner."""
        return next((each for each in self.sets if each.owner == owner), DiceColours(owner))

    def without(self, owner: str | None) -> "Setup":
        """A copy that has forgotten the owner's dice."""
        return replace(self, sets=tuple(each for each in self.sets if each.owner != owner))

    def teach(self, dice_set: DiceColours) -> "Setup":
        """A copy that has this set in place of its owner's earlier one."""
        return replace(self, sets=(*self.without(dice_set.owner).sets, dice_set))


def load_setup(folder: Path | None) -> Setup:
    """The stored set-up, or a blank one if there is none. Raises TrayError if it cannot be used."""
    if folder is None:
        return Setup()
    try:
        setup = msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=Setup)
    except (FileNotFoundError, NotADirectoryError):
        return Setup()
    except (OSError, msgspec.MsgspecError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.__cause__ or "its file is damaged"
        raise TrayError(f"The stored set-up cannot be read ({cause}). Run set-up again.") from error
    if setup.version > _VERSION:
        raise TrayError("The stored set-up is from a newer release. Upgrade, or run set-up again.")
    return setup


def save_setup(folder: Path, setup: Setup) -> None:
    """Safe against a pulled plug. A file that could not be read is kept beside the new one."""
    file = folder / FILE_NAME
    try:
        try:
            load_setup(folder)
        except TrayError:
            file.replace(folder / f"{FILE_NAME}.unreadable")
        write_durably(file, msgspec.json.format(msgspec.json.encode(setup)))
    except OSError as error:
        raise TrayError(
            f"Set-up works for now, but could not be saved ({error.strerror}). Check the card for space."
        ) from error
