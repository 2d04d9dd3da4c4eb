"""Keeps one Discord message for each public roll, and keeps it true."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tray.bridges.courier import Link, Lost, Refused, Unreachable
from tray.bridges.discord import embeds
from tray.bridges.discord.messages import BEING_POSTED, NO_MESSAGE, Posted, find, note
from tray.bridges.discord.webhook import MessageDeleted, Webhook
from tray.bridges.public import digest, first_throw, public_photo, public_roll
from tray.bridges.store import BridgeStore, SentRoll
from tray.table.table import Table
from tray.table.view.views import RollView

Webhooks = dict[str, Webhook | None]
"""By name. The first posts, and the others only edit their own messages. One that was refused is None."""

_MOST_PHOTOS = 4
_OUT_OF_REACH = "A message cannot be changed, since its webhook is gone. Change or delete it in Discord."


class DiscordLink(Link):
    """`on_refusal` is told a webhook's name, and why it must never be tried again."""

    def __init__(
        self,
        table: Table,
        store: BridgeStore,
        webhooks: Webhooks,
        photos: bool,
        on_refusal: Callable[[str, str], None],
    ) -> None:
        self._table, self._store, self._webhooks = table, store, webhooks
        self._present = next(filter(None, webhooks.values()))
        self._most_photos = _MOST_PHOTOS if photos else 0
        self._on_refusal = on_refusal

    @property
    def not_before(self) -> float:
        """The latest time until which any of the webhooks has been asked to wait."""
        return max(each.not_before for each in (self._present, *self._webhooks.values()) if each)

    def test(self) -> None:
        """Posts the test message with the present webhook."""
        with self._reporting_refusal(self._present):
            self._present.post(embeds.TEST, {})

    def deliver(self, number: int, new: bool) -> bool:
        """Posts a new roll, or edits its message if the text or the photos have changed."""
        roll, throw = public_roll(self._table, number), first_throw(self._table, number)
        posted = self._message_of(number, throw)
        # A photo's address changes whenever the picture would.
        now = digest(roll and (embeds.message(roll, ()), roll.throws[: self._most_photos]))
        if not posted:
            if roll and new:
                self._post(roll, throw, now)
            return bool(roll and new)
        if posted.sent == BEING_POSTED:
            note(self._store, posted.webhook, number, NO_MESSAGE)
            raise Lost("The tray stopped while it was posting a roll, which may not have arrived.")
        if posted.sent == NO_MESSAGE or posted.sent.digest == now:
            return False
        self._edit(posted, roll, throw, now)
        return True

    def _message_of(self, number: int, throw: int) -> Posted | None:
        """The roll's message. If its dice came from a roll that has gone, it takes over that message."""
        posted = find(self._store, self._webhooks, number, throw)
        if posted and posted.roll != number and not first_throw(self._table, posted.roll):
            note(self._store, posted.webhook, number, posted.sent, throw)
            note(self._store, posted.webhook, posted.roll, None)
            return posted._replace(roll=number)
        return posted if posted and posted.roll == number else None

    def _post(self, roll: RollView, throw: int, now: str) -> None:
        webhook, photos = self._present, self._photos(roll)
        # Noted first: if the plug is pulled during the request, the roll is not posted a second time.
        note(self._store, webhook.name, roll.id, BEING_POSTED, throw)
        outcome: SentRoll | None = NO_MESSAGE
        try:
            with self._reporting_refusal(webhook):
                outcome = SentRoll(webhook.post(embeds.message(roll, list(photos)), photos), now)
        except (Unreachable, Refused):
            outcome = None
            raise
        finally:
            note(self._store, webhook.name, roll.id, outcome)

    def _edit(self, posted: Posted, roll: RollView | None, throw: int, now: str) -> None:
        if not (webhook := self._webhooks[posted.webhook]):
            note(self._store, posted.webhook, posted.roll, NO_MESSAGE)
            raise Lost(_OUT_OF_REACH)
        photos = self._photos(roll) if roll else {}
        message = embeds.message(roll, list(photos)) if roll else embeds.TAKEN_BACK
        # An edit that gets no answer may have been made, so until one comes the message's text is unknown.
        if posted.sent.digest:
            note(self._store, webhook.name, posted.roll, posted.sent._replace(digest=""), throw)
        outcome = NO_MESSAGE
        with self._reporting_refusal(webhook), suppress(MessageDeleted):
            webhook.edit(posted.sent.mark, message, photos)
            outcome = posted.sent._replace(digest=now)
        note(self._store, webhook.name, posted.roll, outcome)

    def _photos(self, roll: RollView) -> dict[str, bytes]:
        throws = [index for index, throw in enumerate(roll.throws) if throw.photo][: self._most_photos]
        photos = {f"throw-{index + 1}.jpg": public_photo(self._table, roll.id, index) for index in throws}
        return {name: photo for name, photo in photos.items() if photo}

    @contextmanager
    def _reporting_refusal(self, webhook: Webhook) -> Iterator[None]:
        """Reports a refusal. It stops the bridge only if the webhook is the present one."""
        try:
            yield
        except Refused as refusal:
            self._on_refusal(webhook.name, str(refusal))
            if webhook is self._present:
                raise
            self._webhooks[webhook.name] = None
            raise Lost(_OUT_OF_REACH) from refusal
