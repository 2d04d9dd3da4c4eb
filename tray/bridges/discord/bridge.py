"""Discord's settings, and what the GM sees of them. The webhook's address is a secret."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, cast

import msgspec
from msgspec.structs import replace

from tray.bridges.bridge import Bridge
from tray.bridges.courier import Link, Progress
from tray.bridges.discord.link import DiscordLink, Webhooks
from tray.bridges.discord.messages import find
from tray.bridges.discord.webhook import Webhook
from tray.table.model.errors import Invalid

_MOST_FORMER = 5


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
    # The refusal says why the webhook must not be tried again, and outlasts a restart. Only the webhook that
    # posted a message can edit it, so former ones are kept: each address by its name, or "" once refused.
    defaults: ClassVar = {"discord": DiscordSettings(on=False), "refusal": "", "former webhooks": {}}
    state_type = DiscordState

    def to_store(self, typed: DiscordSettings) -> Mapping[str, object]:
        """A new address clears any refusal, and the address that it replaces becomes a former webhook."""
        url = typed.url or self.settings.url
        if not url:
            raise Invalid("Paste the webhook's address first.")
        name = Webhook(url).name
        if not typed.url:
            return {"discord": replace(typed, url=url)}
        former = [each for each in self._addresses.items() if each[0] != name]
        return {"discord": typed, "refusal": "", "former webhooks": dict(former[:_MOST_FORMER])}

    def has_sent(self, roll: int, throw: int) -> bool:
        """Looks among the messages of the former webhooks too."""
        return find(self.store, self._addresses, roll, throw) is not None

    def link(self) -> Link | None:
        """Gives None also while the webhook stands refused."""
        settings = self.settings
        if not settings.on or not settings.url or self._refusal:
            return None

        addresses = self._addresses

        def refused(name: str, why: str) -> None:
            if self.settings.url == addresses[name]:
                self.store.save({"refusal": why})
            elif self._former.get(name) == addresses[name]:
                self.store.save({"former webhooks": {**self._former, name: ""}})

        webhooks: Webhooks = {name: Webhook(url) if url else None for name, url in addresses.items()}
        return DiscordLink(self.table, self.store, webhooks, settings.photos, refused)

    def state(self, progress: Progress) -> DiscordState:
        """A stored refusal shows as "stopped", also after a restart."""
        settings = self.settings
        if progress.state == "off" and settings.on and self._refusal:
            progress = replace(progress, state="stopped", problem=self._refusal)
        number = Webhook(settings.url).id if settings.url else ""
        return DiscordState(progress, settings.on, number, settings.photos)

    @property
    def _former(self) -> dict[str, str]:
        return cast(dict[str, str], self.store.values["former webhooks"])

    @property
    def _addresses(self) -> dict[str, str]:
        """The address of every webhook that may have a message, by name. The present one is first."""
        url = self.settings.url
        return {Webhook(url).name: "" if self._refusal else url, **self._former} if url else {}

    @property
    def _refusal(self) -> str:
        return str(self.store.values["refusal"])
