"""A labelled folder: pictures, and a line for each in labels.jsonl with its true faces."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from tray.errors import TrayError

LABELS = "labels.jsonl"
_MOST_BYTES = 50_000_000

_Face = Annotated[int, msgspec.Meta(ge=1, le=6)]


class LabelsError(TrayError):
    """A folder's labels cannot be read."""


class LabelledPicture(msgspec.Struct, frozen=True):
    """`image` is relative to the folder. `wild` is the Wild Die's face, which `faces` includes."""

    image: str
    faces: tuple[_Face, ...]
    wild: _Face | None = None


def load_cases(folder: Path) -> list[LabelledPicture]:
    """The folder's pictures, each once. Raises LabelsError with the remedy."""
    path = folder / LABELS
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise LabelsError(f"{path} is past the limit of 50 MB. Split the folder.")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise LabelsError(f"{path}: {error.strerror}. Name a folder that holds {LABELS}.") from error
    except UnicodeError as error:
        raise LabelsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    cases = [_parse(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not cases:
        raise LabelsError(f"{path} is empty. Give it a line for each picture.")
    # The file is only ever appended to, so a picture's last line is its correction.
    return list({case.image: case for case in cases}.values())


def _parse(line: str, where: str) -> LabelledPicture:
    try:
        case = msgspec.json.decode(line.strip(), type=LabelledPicture, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        example = '{"image": "images/a.jpg", "faces": [2, 5]}'
        raise LabelsError(f"{where}: {error}. A line looks like {example}.") from error
    return LabelledPicture(case.image.replace("\\", "/"), tuple(sorted(case.faces)), case.wild)


def add_case(
    folder: Path,
    jpeg: bytes,
    name: str,
    dice: Sequence[tuple[int, float, float, float]],
    wild: int | None,
    labelled_by: str,
) -> None:
    """Keeps a picture, as images/NAME.jpg, with each die's face, x, y and size. May raise OSError.

    A later case of the same name replaces the earlier.
    """
    image = f"images/{name.removesuffix('.jpg')}.jpg"
    (folder / "images").mkdir(parents=True, exist_ok=True)
    (folder / image).write_bytes(jpeg)
    line = {
        "image": image,
        "faces": sorted(die[0] for die in dice),
        "wild": wild,
        "dice": [
            {"face": face, "x": round(x), "y": round(y), "size": round(size)} for face, x, y, size in dice
        ],
        "labelled_by": labelled_by,
    }
    with (folder / LABELS).open("ab") as labels:
        labels.write(msgspec.json.encode(line) + b"\n")
