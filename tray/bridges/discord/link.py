"""Keeps one Discord message for each public roll, and keeps it true."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tray.bridges.courier import Link, Refused, Unreachable
from tray.bridges.discord import embeds
from tray.bridges.discord.webhook import MessageDeleted, Webhook
from tray.bridges.public import digest, public_photo, public_roll
from tray.bridges.store import BridgeStore, SentRoll
from tray.table.table import Table
from tray.table.view.views import RollView

_MOST_PHOTOS = 4
_NO_MESSAGE = SentRoll("", "")


class DiscordLink(Link):
    """`on_refusal` is told why the webhook must never be tried again."""

    def __init__(
        self,
        table: Table,
        store: BridgeStore,
        webhook: Webhook,
        photos: bool,
        on_refusal: Callable[[str], None],
    ) -> None:
        self._table, self._store, self._webhook = table, store, webhook
        self._most_photos = _MOST_PHOTOS if photos else 0
        self._on_refusal = on_refusal
        self._target = f"discord {webhook.name}"

    @property
    def not_before(self) -> float:
        return self._webhook.not_before

    def test(self) -> None:
        with self._minding_refusal():
            self._webhook.post(embeds.TEST, {})

    def deliver(self, number: int, new: bool) -> bool:
        sent, roll = self._store.sent(self._target, number), public_roll(self._table, number)
        if sent == _NO_MESSAGE or (not sent and not (roll and new)):
            return False
        # A photo's address changes whenever the picture would.
        now = digest(roll and (embeds.message(roll, ()), roll.throws[: self._most_photos]))
        if sent and sent.digest == now:
            return False
        photos = self._photos(roll) if roll else {}
        message = embeds.message(roll, list(photos)) if roll else embeds.TAKEN_BACK
        with self._minding_refusal():
            if sent:
                self._edit(number, SentRoll(sent.mark, now), message, photos)
            else:
                self._post(number, now, message, photos)
        return True

    def _post(self, number: int, now: str, message: embeds.Message, photos: dict[str, bytes]) -> None:
        # Noted first: if the plug is pulled during the request, the roll is not posted a second time.
        self._store.note(self._target, number, _NO_MESSAGE)
        try:
            mark = self._webhook.post(message, photos)
        except Unreachable:
            self._store.note(self._target, number, None)
            raise
        self._store.note(self._target, number, SentRoll(mark, now))

    def _edit(self, number: int, sent: SentRoll, message: embeds.Message, photos: dict[str, bytes]) -> None:
        outcome = _NO_MESSAGE
        with suppress(MessageDeleted):
            self._webhook.edit(sent.mark, message, photos)
            outcome = sent
        self._store.note(self._target, number, outcome)

    def _photos(self, roll: RollView) -> dict[str, bytes]:
        throws = [index for index, throw in enumerate(roll.throws) if throw.photo][: self._most_photos]
        photos = {f"throw-{index + 1}.jpg": public_photo(self._table, roll.id, index) for index in throws}
        return {name: photo for name, photo in photos.items() if photo}

    @contextmanager
    def _minding_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._on_refusal(str(refusal))
            raise
