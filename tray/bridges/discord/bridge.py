"""Discord's settings, and what the GM sees of them. The webhook's address is a secret."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

import msgspec
from msgspec.structs import replace

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Link, Progress
from tray.bridges.discord.link import DiscordLink
from tray.bridges.discord.webhook import Webhook
from tray.table.model.errors import Invalid


class DiscordSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Left out, `url` stays as it is."""

    on: bool = True
    url: Annotated[str, msgspec.Meta(max_length=300)] | None = None
    photos: bool = True


class DiscordState(msgspec.Struct, frozen=True):
    """`webhook` is its number, which is no secret, or empty if none is set."""

    progress: Progress
    on: bool
    webhook: str
    photos: bool


class DiscordBridge(Bridge[DiscordSettings]):
    """Sets the webhook to which public rolls are posted."""

    name = "discord"
    # The refusal says why the webhook must not be tried again, and outlasts a restart.
    defaults: ClassVar = {"discord": DiscordSettings(on=False), "refusal": ""}
    state_type = DiscordState

    def to_store(self, typed: DiscordSettings) -> Mapping[str, object]:
        url = typed.url or self.settings.url
        if not url:
            raise Invalid("url: paste the webhook's address first.")
        Webhook(url)
        return {"discord": typed, "refusal": ""} if typed.url else {"discord": replace(typed, url=url)}

    def link(self) -> Link | None:
        settings = self.settings
        if not settings.on or not settings.url or self._refusal:
            return None

        def refused(why: str) -> None:
            if self.settings.url == settings.url:
                self.store.save({"refusal": why})

        return DiscordLink(self.table, self.store, Webhook(settings.url), settings.photos, refused)

    def state(self, progress: Progress) -> DiscordState:
        settings = self.settings
        if progress.state == "off" and settings.on and self._refusal:
            progress = Progress("stopped", self._refusal)
        number = Webhook(settings.url).id if settings.url else ""
        return DiscordState(progress, settings.on, number, settings.photos)

    @property
    def _refusal(self) -> str:
        return str(self.store.values["refusal"])
