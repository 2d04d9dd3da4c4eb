"""Makes the samples: `python -m tests.promises.recording`. Run it only in a checkout of the release."""

import json
import lzma
import tarfile
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from tests.bridges.mock_discord import MockDiscord
from tests.bridges.mosquitto import Mosquitto
from tests.cli.test_resolve import CASES
from tests.promises import surface
from tests.promises.mqtt_evening import heard_on_mqtt
from tests.promises.recording import scenes
from tests.promises.recording.recorder import Recorder
from tests.promises.replay import SAMPLES, unpack_old_data
from tests.promises.starting import started
from tests.recordings.player import ScriptedCamera, frames_of, path_of, read_truth, truth_of
from tests.server.wire import ask, until

COMMAND_LINES = (
    "odds 4D+1 --dn 15 --json",
    "odds 4D+1 --json",
    "odds 4D --against 3D+2 --json",
    "odds 5D --soak 3D --exceptional --json",
    "odds --floor 4 --points 6 --json",
    "export --data {data} --format json",
    "export --data {data} --format csv --public --campaign Attacks --session 1",
    "read {samples}/throw.jpg --json --code 4D --dn 10 --wild red",
    "watch {video} --json",
    "score {data}/corrections --json",
)


def keep(name, value):
    text = json.dumps(value).replace(str(SAMPLES), "samples")
    (SAMPLES / f"{name}.json.xz").write_bytes(lzma.compress(text.encode(), preset=9))


@contextmanager
def scratch():
    with TemporaryDirectory() as folder:
        yield Path(folder)


def recorded(scene, token=None):
    """On an empty tray or, with the old GM's `token`, on the old data."""
    with scratch() as folder, started(unpack_old_data(folder) if token else folder) as url:
        gm = Recorder(url, token)
        scene(gm)
        return gm.exchanges


def film(gm, camera, scene):
    """The roll that the first throw of a recording makes."""
    before = gm.peek()["log"][:1]
    camera.play(scene)
    return until(lambda: (view := gm.peek())["log"][:1] != before and view["rolls"][0]["id"])


def store_an_evening(folder):
    camera = ScriptedCamera()
    with started(folder, camera=camera, read=read_truth) as url, MockDiscord() as discord:
        gm = Recorder(url, day="2026-03-01")
        until(lambda: gm.peek()["camera"]["camera"] == "ok")
        gm.send("POST", "/camera", {"do": "begin_setup"})
        until(lambda: gm.peek()["camera"]["setup"]["step"] == "wild")
        camera.play("setup")
        camera.next()
        camera.next()
        until(lambda: gm.peek()["camera"]["setup"]["done"])
        for scene in scenes.STORED:
            scene(gm)
        at = scenes.fight(gm)
        at.recovery, at.token = gm.seated["recovery"], gm.token
        gm.label(who=at.ada, skill="marksmanship")
        at.photo = film(gm, camera, "check")
        gm.do("correct", roll=at.photo, die=0, face=1 + gm.peek()["rolls"][0]["dice"][0]["face"] % 6)
        gm.label(secrecy="all")
        film(gm, camera, "two_dice")
        gm.label(who=at.guard, kind="soak", dn=20)
        at.doubt = film(gm, camera, "cocked")
        gm.send(
            "PUT",
            "/bridges/mqtt",
            {"on": False, "host": "127.0.0.1", "user": "me", "password": "pw", "name": "Den"},
        )
        gm.send("PUT", "/bridges/discord", {"url": discord.listen().url, "photos": False})
        at.posted = gm.throw(2, wild=2, roll=gm.label(dn=5))
        until(lambda: gm.peek("/bridges")["discord"]["progress"]["sent"])
        [at.message] = discord.messages
        gm.send("PUT", "/bridges/discord", {"on": False, "photos": False})
        gm.do("expect", roll=at.explosion)
        gm.do("adjust", counter="skill_points", by=2, sheet=at.ada)
        gm.do("edit", sheet=at.ben, set={"prone": True})
        gm.do("undo")
        gm.do("undo")
        (SAMPLES / "backup.zip").write_bytes(ask(url, "GET", "/backup", token=gm.token)[1])
    with tarfile.open(SAMPLES / "data.tar.xz", "w:xz") as archive:
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            archive.add(file, file.relative_to(folder))
    return at


def each_campaign(gm):
    for campaign in range(2, len(scenes.STORED) + 3):
        gm.do("switch", campaign=campaign)
        yield campaign


def on_the_old_data(at):
    def it_is_all_there(gm):
        gm.read_everything(at.player)
        for _ in each_campaign(gm):
            gm.read()
            gm.send("GET", "/rulebook")
        gm.send("POST", "/seat", {"code": at.recovery}, token=None)

    def play_goes_on(gm):
        gm.do("redo")
        gm.do("redo")
        gm.do("throw", faces=[3, 4], wild=6, key="the six")
        gm.do("throw", faces=[1, 1], wild=1, key="the six", refused=True)
        gm.throw(wild=2)
        gm.choose(at.choice, "fail")
        gm.throw(4, 4, 4, 4, roll=at.handful)
        gm.do("confirm", roll=at.doubt)
        gm.do("undo", entry=at.gift)
        gm.read(at.player)
        for roll in (at.secret, at.hidden, at.released):
            gm.do("reveal", roll=roll)
        gm.finish()
        gm.do("advance", to="next_round")
        gm.read(at.player)
        gm.do("switch", game="carbon")
        gm.finish()

    def undo_goes_back_to_the_start_and_redo_returns(gm):
        for do, left in (("undo", "log"), ("redo", "redo")):
            while gm.peek()[left]:
                gm.do(do)
                if len(gm.exchanges) % 10 == 0:
                    gm.look()
            gm.read()

    def every_roll_can_be_corrected(gm):
        for _ in each_campaign(gm):
            for roll in gm.peek("/rolls?limit=1000")["rolls"]:
                if roll["dice"]:
                    gm.do("correct", roll=roll["id"], die=0, face=7 - roll["dice"][0]["face"])
                    gm.send("GET", "/view", keep=("sheets",))
                    gm.do("undo")

    def old_entries_can_be_undone_alone(gm):
        for entry in gm.peek()["log"][1:]:
            if "error" not in gm.do(**entry["command"], refused=None):
                gm.look()
                gm.do("undo")

    scenes = (it_is_all_there, play_goes_on, undo_goes_back_to_the_start_and_redo_returns)
    scenes += (every_roll_can_be_corrected, old_entries_can_be_undone_alone)
    return {each.__name__: recorded(each, at.token) for each in scenes}


def after_a_restore(at):
    def scene(gm):
        gm.send("POST", "/backup", file="backup.zip")
        gm.read_everything(gm.invite(at.ada))
        gm.throw(wild=2)
        for _ in range(30):
            gm.do("undo")
        gm.read()

    return recorded(scene)


def command_lines(folder):
    cases = [(game, kind, case[0]) for game, kinds in CASES.items() for kind, case in kinds.items()]
    lines = [{"id": kind, "game": game, "kind": kind, "given": given} for game, kind, given in cases]
    places = {"data": unpack_old_data(folder), "samples": SAMPLES, "video": path_of("complication")}
    runs = [("resolve", "\n".join(map(json.dumps, lines))), *((line, None) for line in COMMAND_LINES)]
    return {
        line: {"stdin": stdin, "output": surface.run(line.split(), stdin, **places)} for line, stdin in runs
    }


def main():
    picture = list(frames_of("check"))[truth_of("check").pauses[0]].picture()
    cv2.imwrite(str(SAMPLES / "throw.jpg"), picture)
    with scratch() as folder:
        at = store_an_evening(folder)
    keep("stored", {"ids": vars(at), "scenes": on_the_old_data(at), "restored": after_a_restore(at)})
    keep("script", {name: recorded(played_and_read(scene)) for name, scene in scenes.SCRIPT.items()})
    with (
        scratch() as folder,
        Mosquitto(lambda found, _: found, folder) as broker,
        started(folder / "a") as url,
    ):
        offered = {"mqtt": heard_on_mqtt(url, broker), "openapi": ask(url, "GET", "/openapi.json")[1]}
        offered |= {"flags": surface.flags(), "python": surface.python_names()}
        keep("surface", offered | {"command_lines": command_lines(folder / "old")})


def played_and_read(scene):
    return lambda gm: (scene(gm), gm.read())


if __name__ == "__main__":
    main()
