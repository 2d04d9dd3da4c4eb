"""`tray read`: the dice in picture files, and what they come to."""

import json
import math
import sys
import time
from pathlib import Path

import click
import cv2

from tray.cli.reading.report import die_json, doubts_json
from tray.errors import TrayError
from tray.labelled.pictures import load_picture, save_picture
from tray.rules import Code, parse_code
from tray.rules.carbon_grey import check
from tray.vision.colours import parse_colour
from tray.vision.marks import mark
from tray.vision.reader import Reader
from tray.vision.reading import Reading
from tray.vision.wild import Identity, identify


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line an image.")
@click.option(
    "--die-size", type=click.FloatRange(8, 10_000), metavar="PX", help="A die's edge; reads faster."
)
@click.option("--wild", metavar="COLOUR", help="The Wild Die's colour, such as red. Else: the odd one out.")
@click.option("--code", metavar="CODE", help="The die code, such as 3D+1. Else: the dice that are there.")
@click.option("--dn", type=int, help="The difficulty number.")
@click.option("--annotate", type=click.Path(path_type=Path), metavar="DIR", help="Save marked pictures here.")
def read(
    images: tuple[str, ...],
    as_json: bool,
    die_size: float | None,
    wild: str | None,
    code: str | None,
    dn: int | None,
    annotate: Path | None,
) -> None:
    """Read the dice in pictures, and resolve each as a Carbon Grey check."""
    if die_size and math.isnan(die_size):
        raise click.BadParameter("give a number of pixels.", param_hint="--die-size")
    colour, pool = parse_colour(wild) if wild else None, parse_code(code) if code else None
    # Further threads would add more CPU time than they save.
    cv2.setNumThreads(1)
    reader, failed = Reader(), False
    for image in images:
        line: dict[str, object] = {"image": image}
        try:
            loaded = load_picture(Path(image))
            started = time.process_time()
            reading = reader.read(loaded.picture, die_size and die_size / loaded.scale)
            identity = identify(reading.dice, colour=colour)
            line |= _json(reading, identity, loaded.scale, time.process_time() - started)
            if annotate:
                marked = mark(loaded.picture, reading.dice, identity.wild, reading.suspects)
                save_picture(marked, _free_name(annotate, Path(image).stem))
            if not as_json:
                click.echo(
                    "\n  ".join([click.format_filename(image), *_seen(reading, identity, loaded.scale)])
                )
                click.echo("".join(f"  {each}\n" for each in _verdict(reading, identity, pool, dn)), nl=False)
        except TrayError as error:
            click.echo(f"{click.format_filename(image)}: {error}", err=True)
            line["error"], failed = str(error), True
        if as_json:
            click.echo(json.dumps(line))
    if failed:
        sys.exit(1)


def _json(reading: Reading, identity: Identity, scale: float, seconds: float) -> dict[str, object]:
    return {
        "sure": reading.sure,
        "wild_sure": identity.sure,
        "doubts": doubts_json(reading, scale),
        "ms": round(seconds * 1000, 1),
        "dice": [die_json(die, index in identity.wild, scale) for index, die in enumerate(reading.dice)],
    }


def _free_name(folder: Path, stem: str) -> Path:
    """A name that no file has yet, since two pictures in different folders may share a stem."""
    path, number = folder / f"{stem}-marked.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-marked-{number}.jpg"
    return path


def _seen(reading: Reading, identity: Identity, scale: float) -> list[str]:
    names = [f"{die.look.colour} {die.face}" for die in reading.dice]
    listed = [f"{name} (Wild)" if index in identity.wild else name for index, name in enumerate(names)]
    lines = [f"Dice, left to right: {', '.join(listed)}" if listed else "No dice."]
    for name, thing in zip(names + ["thing"] * len(reading.suspects), reading.things, strict=True):
        if thing.doubt:
            place = f"{thing.x * scale:.0f}, {thing.y * scale:.0f}"
            lines.append(f"In doubt: the {name} at {place} ({thing.doubt.advice}).")
    if not identity.wild and not identity.sure:
        lines.append("No Wild Die found. If there is one, name its colour, as in --wild red.")
    elif not identity.sure:
        lines.append("In doubt: which is the Wild Die. Use one that differs clearly from all the others.")
    return lines


def _verdict(reading: Reading, identity: Identity, pool: Code | None, dn: int | None) -> list[str]:
    if not reading.dice:
        return []
    wild = identity.wild[0] if len(identity.wild) == 1 else None
    faces = [die.face for index, die in enumerate(reading.dice) if index != wild]
    outcome = check(pool, faces, None if wild is None else reading.dice[wild].face, dn)
    lines = [outcome.working if reading.sure else f"Best guess: {outcome.working}", outcome.verdict]
    if outcome.choice:
        lines += [
            outcome.choice.prompt,
            *(f"  {each.label}: {each.detail}" for each in outcome.choice.options),
        ]
    return [line for line in lines if line]
