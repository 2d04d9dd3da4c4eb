"""What must hold for every sequence of taps and throws, with a GM and two phones."""

import random
from collections import Counter

import pytest

from tests.table.random_play import (
    PHONES,
    PLAYS,
    attempt,
    landed,
    next_move,
    open_table,
    own_throw,
    players_move,
    seat_the_cast,
    stored,
)
from tray.table.engine import commands
from tray.table.model.dice import counted
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.seat import GM, PUBLIC
from tray.table.view import gate

_PUBLISHING = ("reveal", "assign", "move", "label", "oppose")


class Standing:
    def __init__(self, table):
        records = stored(table)
        self.rolls = {each.id: each for each in records if isinstance(each, Roll)}
        self.sheets = [each for each in records if isinstance(each, Sheet)]
        self.queue, self.entry = table.state().queue, table.head.entry
        seen = filter(None, (gate.redacted(each, PUBLIC) for each in self.rolls.values()))
        self.public_throws = {handful.throw for each in seen for handful in each.handfuls}

    def roll_of(self, throw):
        return next(each for each in self.rolls.values() if throw in (h.throw for h in each.handfuls))


def random_evening(seed, game):
    """Yields each command that the table takes, with the moments before and after it."""
    rng = random.Random(seed)
    with open_table() as table:
        seat_the_cast(table, game)
        table.do(commands.SetScene(round=1 - seed % 2, own_dice=True))
        before = Standing(table)
        for _ in range(200):
            seat = rng.choice([GM] * 5 + [*PHONES])
            view = table.view(seat)
            move = next_move(rng, view, skip=("undo",)) if seat.is_gm else players_move(rng, view)
            if seat.is_gm and rng.random() < 0.15:
                owner = rng.choice([None, None, *(each.name for each in view.sheets[:2])])
                move = landed(rng, rng.randint(1, 5), clean=True, owner=owner)
            if not seat.is_gm and rng.random() < 0.35:
                move = own_throw(rng, view)
            if entry := attempt(table, move, seat):
                after = Standing(table)
                yield seat, entry, before, after
                before = after


def each_throw_is_in_one_roll(thrown, after):
    assert Counter(handful.throw for each in after.rolls.values() for handful in each.handfuls) == Counter(
        thrown
    )
    assert not any(each.applied for each in after.rolls.values() if each.held)


def a_throw_decides_nothing(entry, before, after):
    roll = after.roll_of(entry.id)
    if roll.held:
        assert after.sheets == before.sheets
    for number, each in after.rolls.items():
        old = before.rolls.get(number)
        assert {option for name, option in each.answers.items() if not old or name not in old.answers} <= {
            "explode"
        }
    paid = [
        [
            a.effect
            for each in m.rolls.values()
            for a in each.applied
            if a.effect.price and a.effect.do == "add"
        ]
        for m in (before, after)
    ]
    assert Counter(paid[1]) <= Counter(paid[0])


def early_steps_wait(before, after):
    for each in (each for each in after.rolls.values() if each.early and each.live):
        assert all(applied.effect.price for applied in each.applied)
        parent = after.rolls[each.parent]
        assert parent.early or parent.verdict.choice or parent.struck
    for number, each in before.rolls.items():
        if each.early and each.listed and (now := after.rolls.get(number)) and now.live:
            assert not now.orphan


def a_player_takes_nothing(seat, entry, before, after):
    def others(moment):
        return [each.id for each in moment.queue if each.label.who not in (None, seat.sheet)]

    mine = {each.batch for each in before.rolls.values() if seat.sheet in (each.label.who, each.roller)}
    waiting = [number for number in others(before) if before.rolls[number].batch not in mine]
    if (
        entry.command["do"] == "label"
        and not after.rolls.get(entry.roll, before.rolls.get(entry.roll)).thrown
    ):
        assert [number for number in others(after) if number in waiting] == waiting
        assert [each.id for each in after.queue[:1]] == [
            each.id for each in before.queue[:1]
        ] or not before.queue
    claimed = before.rolls.get(entry.roll)
    if entry.command["do"] == "label" and claimed and claimed.unnamed:
        assert claimed.label.who in (None, seat.sheet)
        dice = len(counted(claimed.handfuls))
        needs = [before.rolls[n] for n in others(before) if before.rolls[n].veil == "open"]
        fitting = [
            each
            for each in needs
            if each.verdict.need and each.verdict.need.dice == dice and each.entry < claimed.place
        ]
        assert claimed.label.who or not [each for each in fitting if each.roller != seat.sheet]


def own_dice_touch_only_their_own(seat, entry, before, after):
    roll = after.roll_of(entry.id)
    assert seat.sheet in (roll.label.who, roll.roller)
    assert entry.id in after.public_throws
    assert not (roll.held or roll.unnamed)
    assert after.public_throws - before.public_throws == {entry.id}
    # A roll of the same chain may be settled by these dice. All others wait on, in their order.
    others = [each.id for each in before.queue if each.batch != roll.batch]
    # Only their own attacks may lapse, if these dice have felled them.
    own = (each.id for each in before.queue if each.remembered and seat.sheet == each.label.who)
    lapsed = {number for number in own if after.rolls[number].discarded}
    others = [number for number in others if number not in lapsed]
    assert [each.id for each in after.queue if each.id in others] == others


def the_table_gives_own_dice_to_nobody_else(after):
    for roll in after.rolls.values():
        for handful in (each for each in roll.handfuls if each.sent_by and each.rerouted):
            assert handful.sent_by in (roll.label.who, roll.roller)


def secrets_stay_secret(entry, before, after):
    new = after.public_throws - before.public_throws
    if entry.command["do"] not in _PUBLISHING:
        # The entries that follow are the tray's own throws for NPCs.
        assert new <= set(range(entry.id, after.entry + 1))
    waits = [each for each in before.queue[:1] if each.veil == "dn" or each.verdict.need or each.prospects]
    secret_first = waits and waits[0].veil != "open" and entry.command.get("roll") is None
    if secret_first and entry.id in new and entry.by == "gm":
        assert after.roll_of(entry.id).veil == "dn"


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_any_play_keeps_the_rules_of_routing(seed, game):
    thrown, met = [], Counter()
    for seat, entry, before, after in random_evening(seed, game):
        # The entries that follow a command are the tray's throws for NPCs.
        thrown += range(entry.id + 1, after.entry + 1)
        if entry.command["do"] in ("landed", "generate", "throw"):
            thrown.append(entry.id)
            a_throw_decides_nothing(entry, before, after)
            if not seat.is_gm:
                own_dice_touch_only_their_own(seat, entry, before, after)
                met.update(own_dice=1)
        the_table_gives_own_dice_to_nobody_else(after)
        if not seat.is_gm:
            a_player_takes_nothing(seat, entry, before, after)
        each_throw_is_in_one_roll(thrown, after)
        early_steps_wait(before, after)
        secrets_stay_secret(entry, before, after)
        met.update(held=any(each.held for each in after.rolls.values()), phones=not seat.is_gm)
    assert min(met["phones"], met["own_dice"], len(thrown), 6 if seed % 2 else met["held"]) > 5


_LABELS = {
    "carbon-grey": [
        {"who": 2, "targets": [4], "weapon": "pistol", "range": "point_blank"},
        {"who": 4, "targets": [2], "weapon": "knife"},
        {"who": 2, "skill": "dex", "dn": 14},
        {"who": 2, "code": "7D", "dn": 25},
        {"who": 2, "skill": "con", "targets": [4]},
        {"who": 2, "topic": "harden"},
        {"who": 6, "targets": [7], "amount": 100},
    ],
    "carbon": [{"who": 1, "targets": [3]}, {"who": 3, "targets": [1, 2]}, {"who": 2, "dn": 4}],
    "classic-d6": [
        {"who": 1, "targets": [3], "range": "point_blank"},
        {"who": 3, "targets": [2], "range": "short"},
        {"who": 1, "targets": [3], "weapon": "Knife"},
        {"who": 2, "skill": "Dodge"},
        {"who": 2, "code": "7D", "dn": 25},
        {"who": 2, "skill": "Con", "targets": [3]},
    ],
}
_NO_LONE_DIE = _LABELS["carbon-grey"][:4]


def result(table):
    view = table.view(GM)
    rolls = [
        (each.title, each.who, each.total, each.headline, each.state, each.effects) for each in view.rolls
    ]
    return rolls, view.sheets, view.campaign.scene, view.next and view.next.need.prompt


def open_choice(table):
    choices = (each.choice for each in reversed(table.view(GM).rolls) if each.choice)
    return next((each for each in choices if not each.id.startswith("count")), None)


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_the_same_throws_and_taps_give_the_same_game_in_either_order(seed, game):
    rng, longest = random.Random(seed), 0
    for label in _LABELS[game] * 4:
        with open_table() as tapped_first, open_table() as thrown_first:
            for table in (tapped_first, thrown_first):
                seat_the_cast(table, game)
                table.do(commands.SetScene(round=seed % 2))
            tapped_first.do(commands.Describe(label))
            throws, answers = [], []
            while len(throws) < 6:
                if choice := open_choice(tapped_first):
                    # A lone die after a declined explosion could be either, so there the table would be
                    # guessing.
                    exploding = [
                        each for each in choice.options if each.id == "explode" and label not in _NO_LONE_DIE
                    ]
                    option = rng.choice(exploding or choice.options)
                    answers += [option.id] * (option.id != "explode")
                    attempt(tapped_first, option.command)
                elif len(waiting := tapped_first.state().queue) == 1:
                    throws.append(landed(rng, min(waiting[0].verdict.need.dice or 2, 5), clean=True))
                    tapped_first.do(throws[-1])
                else:
                    break

            first, *_ = [thrown_first.do(throw).entry.roll for throw in throws]
            thrown_first.do(commands.Describe(label, first))
            for option in answers:
                [tap] = [each for each in open_choice(thrown_first).options if each.id == option]
                attempt(thrown_first, tap.command)
            assert result(thrown_first) == result(tapped_first)
            longest = max(longest, len(throws))
    assert longest >= (1 if game == "carbon" else 3)


_HEALED = {"carbon-grey": {"injury": "none"}, "carbon": {"life": 9}, "classic-d6": {"wound": "unharmed"}}


def _evening_of_harm(rng, game):
    """Labels with their throws, and the GM's deeds between. No pool depends on a sheet."""
    for _ in range(14):
        chance, victim = rng.random(), rng.choice([2, 4] if game == "carbon-grey" else [1, 2, 3])
        if chance < 0.2:
            yield {"do": "advance", "to": "next_round"}, []
        elif chance < 0.3:
            healed = _HEALED[game]
            yield {"do": "edit", "sheet": victim, "set": {**healed, "notes": str(chance)}}, []
        elif game == "carbon":
            label = {"who": 1, "targets": [victim], "weapon": rng.choice(["dagger", "healing touch"])}
            yield {"do": "label", "set": label}, [[rng.randint(1, 6), rng.randint(1, 6)]]
        elif game == "classic-d6":
            label = {"kind": "resistance", "who": victim, "code": "2D", "damage": rng.randint(3, 12)}
            yield {"do": "label", "set": label}, [_two(rng)]
        elif chance < 0.5:
            yield (
                {"do": "label", "set": {"who": 6, "targets": [7], "amount": 160, "code": "2D"}},
                [_two(rng), [rng.randint(2, 5)]],
            )
        else:
            label = {"kind": "soak", "who": victim, "code": "2D", "dn": rng.randint(3, 12)}
            yield {"do": "label", "set": label}, [_two(rng)]


def _two(rng):
    return [rng.randint(1, 6), rng.randint(2, 5)]


def _take_every_injury(table):
    while choice := next((each.choice for each in reversed(table.rolls(GM, 50)) if each.choice), None):
        attempt(table, choice.options[0].command)


@pytest.mark.parametrize(("seed", "game"), PLAYS)
def test_corrected_equals_right_at_first(seed, game):
    rng, mattered = random.Random(seed), 0
    for _ in range(50):
        if mattered == 3:
            break
        script = list(_evening_of_harm(rng, game))
        misread = rng.choice([number for number, (_, throws) in enumerate(script) if throws][:4])
        with open_table() as right, open_table() as wrong:
            for table in (right, wrong):
                seat_the_cast(table, game)
                for number, (tap, throws) in enumerate(script):
                    attempt(table, tap)
                    for index, (*faces, wild) in enumerate(throws):
                        slip = table is wrong and (number, index) == (misread, 0)
                        faces = [7 - face for face in faces] if slip else faces
                        roll = table.do(commands.Throw(tuple(faces), wild)).entry.roll
                        if slip:
                            correction = commands.Correct(roll, 0, 7 - faces[0])
                    _take_every_injury(table)
            mattered += result(wrong)[1:3] != result(right)[1:3]
            wrong.do(correction)
            _take_every_injury(wrong)
            assert result(wrong)[:3] == result(right)[:3]
            assert not any(each.flag for each in wrong.rolls(GM, 50))
    assert mattered == 3
