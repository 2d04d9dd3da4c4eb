"""Two games that differ only in their secrets look the same to players, and on Discord."""

import random

import msgspec
import pytest

from tests.table.random_play import (
    PHONES,
    PLAYS,
    attempt,
    label_for,
    landed,
    next_move,
    open_table,
    own_throw,
    seat_the_cast,
    stored,
)
from tray.bridges.discord import embeds
from tray.bridges.public import public_roll
from tray.records import export, history, recap
from tray.table.engine import commands
from tray.table.seat import GM, PUBLIC


class Twin:
    """`own` decides its secrets. `posts` are the messages that a bridge would send or edit."""

    def __init__(self, table, seed):
        self.table, self.own, self.posts, self._posted = table, random.Random(seed), [], {}

    def do(self, move, seat=GM):
        entry = attempt(self.table, move, seat)
        for number in sorted(entry.rolls) if entry else ():
            roll = public_roll(self.table, number)
            message = roll and embeds.message(roll, [])
            if message != self._posted.get(number):
                self._posted[number] = message
                self.posts.append((number, message))
        return entry

    def seen(self):
        return [self.table.view(seat) for seat in (PUBLIC, PHONES[0])], self.posts

    def hidden(self):
        view = self.table.view(GM)
        return [each for each in (view.next, *view.open) if each and each.secrecy != "open"]

    def answer_a_secret(self):
        # Lucky's reroll changes the total, which is public.
        asking = (
            each.choice for each in self.hidden() if each.choice and not each.choice.id.startswith(_PUBLIC)
        )
        if choice := next((each for each in asking if each.options), None):
            self.do(self.own.choice(choice.options).command)

    def play_out(self):
        """Throws what the secret rolls ask for, rightly or not, and skips the rest."""
        for step in range(200):
            self.answer_a_secret()
            waiting = [each for each in self.hidden() if each.need and each.secrecy == "all"]
            if not waiting:
                return
            if step < 6 and waiting[0].need.expected:
                self.do(landed(self.own, min(waiting[0].need.dice or 2, 12) + (step % 3 == 1), clean=True))
            else:
                self.do(commands.Discard(waiting[0].id))

    def held(self, entry):
        """The held roll of that throw, if there is one."""
        return next((each.id for each in self.table.state().held if each.handfuls[0].throw == entry.id), None)


_PUBLIC = ("lucky", "count")


def a_players_own_dice(twins, shared):
    """Whatever secrets wait in either twin, the dice are taken or refused alike, and to the same end."""
    move = own_throw(shared, twins[0].table.view(PHONES[0]))
    assert bool(twins[0].do(move, PHONES[0])) == bool(twins[1].do(move, PHONES[0]))
    assert twins[0].seen() == twins[1].seen()


def own_dice_past_a_secret(twins, shared):
    """In one twin alone, a secret roll waits for that very player."""
    secret = twins[0].do({"do": "label", "set": {"who": 1, "secrecy": "all"}}).roll
    a_players_own_dice(twins, shared)
    assert twins[0].table.view(GM).next.id == secret
    twins[0].do(commands.Discard(secret))


def a_hidden_dn(twins, shared, npc):
    """The same throws in both, of any count, after a DN that differs."""
    fields = {"who": 1, "code": "2D", "secrecy": "dn", "targets": shared.choice([[], [npc], [npc]])}
    first, thrower = landed(shared, 2, clean=True), shared.choice([GM, GM, PHONES[0]])
    for twin in twins:
        twin.do({"do": "label", "set": {**fields, "dn": twin.own.randint(1, 14)}})
        twin.do(first, thrower)
    for _ in range(shared.randint(0, 4)):
        if shared.random() < 0.3:
            a_players_own_dice(twins, shared)
        throw = landed(shared, shared.randint(1, 4), clean=True)
        entries = [twin.do(throw) for twin in twins]
        assert twins[0].seen() == twins[1].seen()
        held = [twin.held(entry) for twin, entry in zip(twins, entries, strict=True)]
        for twin, number in zip(twins, held, strict=True) if all(held) and shared.random() < 0.5 else ():
            twin.do(commands.Assign(number))
        for twin in twins:
            twin.answer_a_secret()


def secret_rolls(twin, view, npc):
    for _ in range(twin.own.randint(0, 2)):
        fields = label_for(twin.own, view.pickers, 4, skip=("secrecy",))
        twin.do({"do": "label", "set": {**fields, "secrecy": "all"}})
        twin.play_out()
    twin.do(commands.Edit({"notes": str(twin.own.random())}, twin.own.choice([1, npc])))


def against_a_secret(twins, shared, strangers):
    """A public roll is set against the secret roll of an NPC whom nobody has met, another in each twin."""
    throw = landed(shared, 3, clean=True)
    for twin, stranger in zip(twins, strangers, strict=True):
        label = {
            "who": stranger,
            "skill": twin.own.choice(["con", "stealth"]),
            "total": twin.own.randint(3, 18),
        }
        secret = twin.do({"do": "label", "set": {**label, "secrecy": "all"}}).roll
        twin.do({"do": "label", "set": {"who": 2, "skill": "per"}})
        assert twin.do(commands.Oppose(twin.do(throw).roll, secret))


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_players_cannot_tell_twin_games_with_other_secrets_apart(seed, game):
    shared = random.Random(seed)
    with open_table() as one, open_table() as other:
        twins = [Twin(one, f"{seed} one"), Twin(other, f"{seed} other")]
        for twin in twins:
            seat_the_cast(twin.table, game)
            twin.do(commands.SetScene(own_dice=True))
            strangers = [
                twin.do(commands.Edit({"name": name, "kind": "npc"})).sheet for name in ("Spy", "Thief")
            ]
        npc = next(each.id for each in one.state().cast if each.kind == "npc")
        for _ in range(60):
            view, chance = only_public(one, strangers), shared.random()
            free = not any(roll.tapped for twin in twins for roll in twin.table.state().queue)
            if free and chance < 0.2:
                a_hidden_dn(twins, shared, npc)
            elif free and chance < 0.35:
                for twin in twins:
                    secret_rolls(twin, view, npc)
            elif free and chance < 0.42 and one.games[game].opposed_kind:
                against_a_secret(twins, shared, strangers)
            elif chance > 0.9:
                (own_dice_past_a_secret if free else a_players_own_dice)(twins, shared)
            else:
                move = next_move(
                    shared, view, skip=("secrecy", "undo", "join", "oppose", "resume", "set_aside")
                )
                assert bool(twins[0].do(move)) == bool(twins[1].do(move))
            assert twins[0].seen() == twins[1].seen()
            for twin in twins:
                twin.play_out()
                twin.do(commands.SetAside())
            assert twins[0].seen() == twins[1].seen()
        assert (stored(one) != stored(other), len(twins[0].posts) > 10) == (True, True)


@pytest.mark.parametrize(("seed", "game"), [*PLAYS[::3], PLAYS[-1]])
def test_an_encounter_that_has_not_begun_leaves_no_trace_in_public(seed, game):
    shared = random.Random(seed)
    with open_table() as one, open_table() as other:
        twins = [Twin(one, seed), Twin(other, seed)]
        for twin in twins:
            seat_the_cast(twin.table, game)
        for step in range(80):
            if step % 20 == 0:
                ambush = {"name": "Assassins", "kind": "npc", "side": "Guild", "count": 3}
                assert twins[1].do(
                    commands.EditEncounter(None, "Ambush", (twins[1].do(commands.Edit(ambush)).sheet,))
                )
            move = next_move(shared, one.view(GM), skip=("undo",))
            if step % 15 == 5:
                move = commands.Advance("next_round")
            assert bool(twins[0].do(move)) == bool(twins[1].do(move))
            assert twins[0].seen() == twins[1].seen()
        for seat in (PUBLIC, PHONES[0]):
            records = [
                (
                    history.history(table, seat, history.Paging()),
                    recap.recap(table, seat),
                    list(export.export(table, seat, history.Filter(), "json")),
                )
                for table in (one, other)
            ]
            assert records[0] == records[1]
        assert (len(other.view(GM).encounters), len(twins[0].posts) > 5) == (4, True)


def only_public(table, strangers):
    """The GM's view without the rolls and sheets in which the twins differ."""
    view = table.view(GM)
    lists = {
        name: tuple(e for e in getattr(view, name) if e.secrecy == "open")
        for name in ("rolls", "open", "held")
    }
    expected = view.next if view.next and view.next.secrecy == "open" else None
    sheets = tuple(each for each in view.sheets if each.id not in strangers)
    return msgspec.structs.replace(view, next=expected, sheets=sheets, **lists)
