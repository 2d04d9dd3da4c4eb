"""Abilities and keepsakes that act after the throw. They are offered, and hold nothing up."""

from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import pools
from tray.rules.carbon_grey.degrees import FAILURES
from tray.rules.carbon_grey.modifiers import Effect
from tray.rules.carbon_grey.pools import aids_open
from tray.table.dice import Address
from tray.table.games.carbon_grey.play import Play
from tray.table.verdicts import Choice, Need, Option


def _choice_id(index: int) -> str:
    return f"aid_{index}"


def _name(play: Play, address: Address) -> str:
    """A die's name within its roll. A throw's id would tell a player how many secret entries there are."""
    return f"{[each.throw for each in play.roll.handfuls].index(address[0])}.{address[1]}"


def rethrow(play: Play, pool: cg.Pool) -> Need | None:
    """A reroll's answer names a die that it takes away, so it waits for as long as that die counts."""
    for index, aid in enumerate(pool.aids):
        answer = play.answers.get(_choice_id(index))
        if not answer or aid.effect not in ("reroll", "reroll_die"):
            continue
        _use_up(play, aid)
        if named := [each for each in play.dice if _name(play, each.address) == answer]:
            dice = named if aid.effect == "reroll_die" else play.dice
            prompt = f"{aid.name}: throw {'the die' if len(dice) == 1 else 'the dice'} again"
            addresses = tuple(each.address for each in dice)
            return Need(prompt, len(dice), exact=True, wilds=pool.wild_dice, replaces=addresses)
    return None


def aided(play: Play, pool: cg.Pool, outcome: cg.Outcome) -> cg.Outcome:
    open_now = aids_open(pool, outcome)
    for index, aid in enumerate(pool.aids):
        if aid not in open_now:
            continue
        if aid.effect == "trigger":
            play.note(f"{aid.name} is set off", private=play.npc)
        elif _choice_id(index) not in play.answers:
            play.extras.append(Choice(_choice_id(index), play.chooser, aid.name, _options(play, aid)))
        elif aid.effect == "rescue" and outcome.settled and outcome.degree in FAILURES:
            _use_up(play, aid)
            outcome = pools.rescue(outcome)
    return outcome


def _options(play: Play, aid: cg.Modifier) -> tuple[Option, ...]:
    if aid.effect == "rescue":
        return (Option("use", f"{aid.name}: make it a partial success"),)
    if aid.effect == "reroll":
        return tuple(Option(_name(play, each.address), f"{aid.name}: reroll") for each in play.dice[:1])
    kinds = {(each.wild, each.die.face): each.address for each in play.dice}
    return tuple(
        Option(_name(play, address), f"Reroll {'the Wild' if wild else 'a'} {face}", aid.name)
        for (wild, face), address in sorted(kinds.items())
    )


def use_up(play: Play, effect: Effect) -> None:
    for modifier in [each for each in play.sheet.modifiers if each.effect == effect][:1]:
        _use_up(play, modifier)


def _use_up(play: Play, modifier: cg.Modifier) -> None:
    """Outside a fight there are no rounds, so every roll is taken for one of its own."""
    if play.roller and (modifier.once_per == "session" or (modifier.once_per and play.facts.round)):
        text = f"{modifier.name} is used for this {modifier.once_per}"
        play.do(play.roller, "include", "used", modifier.name, text, price=modifier.effect != "rescue")
