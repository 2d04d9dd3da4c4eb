"""The one place where the parts meet: camera to table, and table to lights, screens and bridges."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import Flask
from gpiozero import Factory

from tray.app.addresses import addresses
from tray.app.config import Config
from tray.app.fault_report import report_of_running_tray
from tray.app.games import GAMES
from tray.app.lessons import FaceLessons
from tray.app.log import kept_log
from tray.bridges.bridges import BridgeKinds, Bridges
from tray.bridges.discord.bridge import DiscordBridge
from tray.bridges.mqtt.bridge import MqttBridge
from tray.camera.camera import Camera
from tray.chore import Chore
from tray.errors import TrayError
from tray.lights.lights import Lights
from tray.lights.signaller import LightSignaller
from tray.live.live import Live
from tray.records.backups.backups import Backups
from tray.records.backups.restore import Aftermath
from tray.records.backups.snapshots import SnapshotSettings
from tray.records.trial import Trial
from tray.server.api import Parts
from tray.server.app import all_routes, build_app
from tray.server.listener import bind, serving
from tray.server.openapi import describe
from tray.server.seats import Seats
from tray.server.streams import Streams
from tray.server.view import Views
from tray.table.games import Games
from tray.table.table import Table, random_face
from tray.throws.pipeline import Read
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture

BRIDGES: BridgeKinds = (DiscordBridge, MqttBridge)

_log = logging.getLogger(__name__)
_SAVE_AGAIN_SECONDS = 2.0


@dataclass(frozen=True)
class Tray(Parts):
    """A running tray's parts, with its Flask application and the thread that serves it."""

    app: Flask
    server: threading.Thread

    @property
    def url(self) -> str:
        """The best of the page's addresses."""
        return self.addresses()[0]

    def alive(self) -> bool:
        """Whether the camera and the server still work.

        It hangs if the table's lock is stuck, and the watchdog takes a hang for a no.
        """
        self.table.storage()
        return self.live.alive() and self.server.is_alive()


def openapi_document() -> dict[str, Any]:
    """The API as the tray serves it, without starting one."""
    return describe(all_routes(BRIDGES), GAMES)


@contextmanager
def running(
    folder: Path | None,
    camera: Camera | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    config: Config = Config(),  # noqa: B008 (it is frozen)
    games: Games = GAMES,
    demo: bool = False,
    bridge_kinds: BridgeKinds = BRIDGES,
    pin_factory: Factory | None = None,
    read: Read | None = None,
    random_face: Callable[[], int] = random_face,
) -> Iterator[Tray]:
    """A whole tray. With no `folder` it keeps nothing. The parts stop in the reverse order of their start."""
    with ExitStack() as started:
        # First, so that a second copy stops before it touches the game, the pins or the camera.
        listening = started.enter_context(bind(host, port))
        port = listening.getsockname()[1]
        started.enter_context(kept_log(folder))
        streams = Streams()
        seats = Seats(folder, streams.wake)
        table = started.enter_context(
            Table(folder, games, photo_megabytes=config.storage.photos_mb, random_face=random_face)
        )

        def camera_changed() -> None:
            signaller.follow_camera(live.status)
            streams.wake()

        def game_changed(*_: object) -> None:
            streams.wake()
            with pausing:
                # People test their dice during a break.
                live.pause(table.state().campaign.paused and not trial.running)

        def land(throw: DetectedThrow, picture: Picture) -> None:
            if not trial.take(throw) and (done := table.land(throw, picture)):
                lessons.landed(throw, done.entry)

        def count_now() -> None:
            try:
                live.count_now()
            except TrayError as error:
                _log.warning("The button was pressed. %s", error)

        def follow_restore(aftermath: Aftermath) -> None:
            seats.vacate(aftermath.reassigned_sheets)
            bridges.forget_rolls()
            lessons.forget_throws()
            if aftermath.setup:
                live.adopt(aftermath.setup)

        def fault_report() -> bytes:
            return report_of_running_tray(live, lights.state, config, folder)

        def save_again() -> None:
            seats.save_again()
            bridges.save_again()

        pausing = threading.Lock()
        trial = Trial(game_changed)
        live = Live(camera, folder, land, camera_changed, read=read)
        lessons = FaceLessons(table, live)
        table.subscribe(lessons.follow)
        lights = started.enter_context(
            Lights(
                config.lights,
                on_press=count_now,
                on_hold=seats.reopen,
                on_change=streams.wake,
                pin_factory=pin_factory,
            )
        )
        signaller = LightSignaller(table, lights.show)
        table.subscribe(signaller.follow_table)
        table.subscribe(game_changed)
        table.watch_storage(signaller.follow_storage)
        table.watch_storage(streams.wake)
        game_changed()
        camera_changed()
        started.callback(trial.stop)
        bridges = started.enter_context(Bridges(bridge_kinds, table, folder, streams.wake))
        snapshots = SnapshotSettings(config.storage.snapshots_mb * 1e6, config.storage.stick)
        backups = started.enter_context(Backups(table, snapshots, follow_restore, streams.wake))
        started.enter_context(closing(Chore("saving", _SAVE_AGAIN_SECONDS, save_again))).start()
        started.enter_context(live)

        on_screen = table, live, lights, bridges, trial, seats, backups
        parts = Parts(
            *on_screen,
            streams=streams,
            views=Views(*on_screen, demo=demo),
            folder=folder,
            addresses=lambda: addresses(host, port),
            fault_report=fault_report,
        )
        app = build_app(parts, config.server.names)
        server = started.enter_context(serving(app, listening, seats))
        started.callback(streams.close)
        yield Tray(**vars(parts), app=app, server=server)
