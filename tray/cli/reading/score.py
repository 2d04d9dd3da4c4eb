"""`tray score`: how well the reader does on labelled folders."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click
import cv2

from tray.labelled.cases import LABELS, load_cases
from tray.labelled.contact_sheet import contact_sheet
from tray.labelled.pictures import PictureError, save_picture
from tray.labelled.scoring import Score, ScoredPicture, add_up, try_case
from tray.vision.reader import Reader


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--failures", type=click.Path(path_type=Path), metavar="FILE", help="Save a contact sheet of them."
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each set, and one for all.")
@click.option(
    "--nets",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Try the nets in this folder.",
)
def score(folders: tuple[Path, ...], failures: Path | None, as_json: bool, nets: Path | None) -> None:
    """Score the reader on labelled folders of pictures."""
    sets = {each: load_cases(each) for folder in folders for each in _sets_in(folder)}
    results: dict[Path, list[ScoredPicture]] = {folder: [] for folder in sets}
    cv2.setNumThreads(1)
    reader, errors = Reader(nets), []
    cases = [(folder, case) for folder, cases in sets.items() for case in cases]
    with click.progressbar(cases, label="Reading", show_pos=True, file=sys.stderr) as progress:
        for folder, case in progress:
            try:
                results[folder].append(try_case(reader, folder, case))
            except PictureError as error:
                errors.append(f"{folder / case.image}: {error}")
    everything = [result for each in results.values() for result in each]
    rows = [(folder.resolve().name, add_up(each)) for folder, each in results.items()]
    rows.append(("all", add_up(everything)))
    click.echo("\n".join(json.dumps({"set": n, **asdict(s)}) for n, s in rows) if as_json else _table(rows))
    for line in errors:
        click.echo(line, err=True)
    if failures:
        _save_failures(everything, failures)
    if errors:
        sys.exit(1)


def _sets_in(folder: Path) -> list[Path]:
    """The folder itself, or else the labelled folders within it."""
    within = sorted(labels.parent for labels in folder.glob(f"*/{LABELS}"))
    return within if within and not (folder / LABELS).exists() else [folder]


def _table(rows: list[tuple[str, Score]]) -> str:
    width = max(len(name) for name, _ in rows)
    lines = [f"{'set':{width}}  pictures  {'exact':>12}  silently wrong  {'in doubt':>12}  Wild Die"]
    for name, each in rows:
        exact, doubt = (f"{n} {n / max(each.pictures, 1):6.1%}" for n in (each.exact, each.in_doubt))
        wild = (
            f"{each.wild_right} of {each.wild_labelled}, {each.wild_wrong} wrong"
            if each.wild_labelled
            else "-"
        )
        lines.append(
            f"{name:{width}}  {each.pictures:8}  {exact:>12}  {each.silently_wrong:14}  {doubt:>12}  {wild}"
        )
    return "\n".join(lines)


def _save_failures(results: list[ScoredPicture], path: Path) -> None:
    failed = [result for result in results if not (result.exact and result.reading.sure)]
    if failed:
        save_picture(contact_sheet(failed), path)
    click.echo(f"The failures are in {path}." if failed else "No failures, so no contact sheet.", err=True)
