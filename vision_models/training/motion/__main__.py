"""Makes the demo's recording and those of the tests again. Needs pybullet, and ffmpeg on PATH."""

import subprocess
import zlib
from pathlib import Path

import click
import msgspec

from vision_models.training.motion.demo import demo
from vision_models.training.motion.film import Film
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.scenes import SCENES
from vision_models.training.motion.script import Script
from vision_models.training.motion.truth import Truth, Visible

_ROOT = Path(__file__).parents[3]
_RECORDINGS = _ROOT / "tests" / "recordings"
_FOR_THE_NETS = {"logo"}  # The others are read by a reader that knows the truth, and may be small.


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(["demo", *SCENES]))
def main(names: tuple[str, ...]) -> None:
    """Record the named scenes, or all of them."""
    for name in names or ["demo", *SCENES]:
        script = Script(zlib.crc32(name.encode()))
        if name == "demo":
            demo(script)
            truth = record(script, _ROOT / "tray" / "demo" / "demo.mp4", 1280)
        else:
            SCENES[name](script)
            truth = record(script, _RECORDINGS / f"{name}.mp4", 1280 if name in _FOR_THE_NETS else 640)
        (_RECORDINGS / f"{name}.json").write_bytes(msgspec.json.encode(truth) + b"\n")
        click.echo(f"{name}: {len(script.moments)} frames, {len(script.landings)} throws")


def record(script: Script, path: Path, width: int) -> Truth:
    """Films a script as H.264, and returns what it shows."""
    # OpenCV's wheels play H.264 but cannot write it, and their own formats take ten times the space.
    source = f"-f rawvideo -pix_fmt bgr24 -s {width}x{width * 9 // 16} -r {FPS} -i -"
    coding = "-c:v libx264 -preset veryfast -crf 22 -g 9999 -pix_fmt yuv420p -threads 1 -bitexact"
    command = ["ffmpeg", "-y", "-loglevel", "error", *source.split(), *coding.split(), str(path)]
    film, last = Film(width), None
    dice: dict[int, list[Visible]] = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for frame, moment in enumerate(script.moments):
            picture, visible = film.shoot(moment)
            ffmpeg.stdin.write(picture.tobytes())
            if visible != last:
                dice[frame] = last = visible
    if ffmpeg.returncode:
        raise click.ClickException(f"ffmpeg could not write {path}.")
    return Truth(script.landings, script.pauses, dice)


if __name__ == "__main__":
    main()
