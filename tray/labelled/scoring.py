"""How well the reader does on labelled pictures, counted in whole pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tray.labelled.cases import LabelledPicture
from tray.labelled.pictures import load_picture
from tray.vision.reader import Reader
from tray.vision.reading import Reading
from tray.vision.wild import identify


@dataclass(frozen=True, slots=True)
class ScoredPicture:
    """A picture's label and its reading. `wild` holds indices into the reading's dice."""

    path: Path
    case: LabelledPicture
    reading: Reading
    wild: tuple[int, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        """As read, sorted like the label's."""
        return tuple(sorted(die.face for die in self.reading.dice))

    @property
    def exact(self) -> bool:
        """A reading in doubt is scored on its best guess."""
        return self.faces == self.case.faces

    @property
    def silently_wrong(self) -> bool:
        """The reader was sure, and wrong."""
        return self.reading.sure and not self.exact

    @property
    def wild_right(self) -> bool:
        """One die was called wild, and it shows the labelled face."""
        return [self.reading.dice[index].face for index in self.wild] == [self.case.wild]

    @property
    def wild_wrong(self) -> bool:
        """Another die than the labelled one was called wild."""
        return self.case.wild is not None and bool(self.wild) and not self.wild_right


@dataclass(frozen=True, slots=True)
class Score:
    """Counts of pictures."""

    pictures: int
    exact: int
    silently_wrong: int
    in_doubt: int
    wild_labelled: int
    wild_right: int
    wild_wrong: int


def try_case(reader: Reader, folder: Path, case: LabelledPicture) -> ScoredPicture:
    """Reads one picture with no flags. Raises PictureError."""
    path = folder / case.image
    reading = reader.read(load_picture(path).picture)
    return ScoredPicture(path, case, reading, identify(reading.dice).wild)


def add_up(results: Sequence[ScoredPicture]) -> Score:
    """The counts for these pictures together."""
    return Score(
        pictures=len(results),
        exact=sum(result.exact for result in results),
        silently_wrong=sum(result.silently_wrong for result in results),
        in_doubt=sum(not result.reading.sure for result in results),
        wild_labelled=sum(result.case.wild is not None for result in results),
        wild_right=sum(result.wild_right for result in results),
        wild_wrong=sum(result.wild_wrong for result in results),
    )
