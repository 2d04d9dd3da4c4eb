"""Abilities and gear that a roll uses up. Those that act after the throw are offered, and hold nothing up."""

from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyLabel
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import pools
from tray.rules.carbon_grey.degrees import FAILURES
from tray.rules.carbon_grey.modifiers import AFTER_THE_THROW, ALL_ROLLS, Effect
from tray.rules.carbon_grey.pools import aids_open
from tray.rules.inputs import count
from tray.table.model.dice import Address
from tray.table.model.verdicts import Answer, Need, Question


def _choice_id(index: int) -> str:
    return f"aid_{index}"


def _name(ruling: Ruling, address: Address) -> str:
    """A die's name within its roll. A throw's id would tell a player how many secret entries there are."""
    return f"{[each.throw for each in ruling.handfuls].index(address[0])}.{address[1]}"


def rethrow(ruling: Ruling, pool: cg.Pool) -> Need | None:
    """The dice that an ability's reroll still waits for, if any. Uses the ability up.

    The answer names a die. The reroll is outstanding for as long as that die still counts.
    """
    for index, aid in enumerate(pool.aids):
        answer = ruling.answers.get(_choice_id(index))
        if not answer or aid.effect not in ("reroll", "reroll_die"):
            continue
        _use_up(ruling, aid)
        if named := [each for each in ruling.dice if _name(ruling, each.address) == answer]:
            dice = named if aid.effect == "reroll_die" else ruling.dice
            prompt = f"{aid.name}: throw {'the die' if len(dice) == 1 else 'the dice'} again"
            addresses = tuple(each.address for each in dice)
            return Need(prompt, len(dice), exact=True, wilds=pool.wild_dice, replaces=addresses)
    return None


def aided(ruling: Ruling, pool: cg.Pool, outcome: cg.Outcome) -> cg.Outcome:
    """Offers the open rerolls and rescues, notes any trigger, and applies a rescue that was taken."""
    open_now = aids_open(pool, outcome)
    for index, aid in enumerate(pool.aids):
        if aid not in open_now:
            continue
        if aid.effect == "trigger":
            ruling.note(f"{aid.name} is set off", private=ruling.npc)
        elif _choice_id(index) not in ruling.answers:
            ruling.offer(Question(_choice_id(index), ruling.chooser, aid.name, _options(ruling, aid)))
        elif aid.effect == "rescue" and outcome.settled and outcome.degree in FAILURES:
            _use_up(ruling, aid)
            outcome = pools.rescue(outcome)
    return outcome


def _options(ruling: Ruling, aid: cg.Modifier) -> tuple[Answer, ...]:
    if aid.effect == "rescue":
        return (Answer("use", f"{aid.name}: make it a partial success"),)
    if aid.effect == "reroll":
        return tuple(Answer(_name(ruling, each.address), f"{aid.name}: reroll") for each in ruling.dice[:1])
    kinds = {(each.wild, each.die.face): each.address for each in ruling.dice}
    return tuple(
        Answer(_name(ruling, address), f"Reroll {'the Wild' if wild else 'a'} {face}", aid.name)
        for (wild, face), address in sorted(kinds.items())
    )


def use_up(ruling: Ruling, effect: Effect) -> None:
    """Spends the first of the roller's modifiers that has this effect."""
    for modifier in [each for each in ruling.sheet.modifiers if each.effect == effect][:1]:
        _use_up(ruling, modifier)


def spend(ruling: Ruling, pool: cg.Pool) -> None:
    """Once it is thrown, a pool uses up the limited modifiers that shaped it, and calls for their dice."""
    if not ruling.thrown:
        return
    for modifier in {each.name: each for each in pool.applied}.values():
        _use_up(ruling, modifier)
    for each in pool.applied:
        if each.effect == "threshold" and ALL_ROLLS not in each.on:
            title = f"{each.name}: {each.source or 'it happens'} on {each.amount} or less"[:200]
            ruling.follow_up(each.name, GreyLabel(kind="amount", code="1D", title=title))


def _use_up(ruling: Ruling, modifier: cg.Modifier) -> None:
    """Outside a fight there are no rounds, so every roll is taken for one of its own.

    What is used after the throw is a price, and stays spent when the roll is rerolled.
    """
    name, period = modifier.name, modifier.once_per
    owner = next((each.owner for each in ruling.bearing if each.modifier.name == name), None)
    price = modifier.effect in AFTER_THE_THROW and modifier.effect != "rescue"
    if owner and (period == "session" or (period and ruling.scene.round)):
        ruling.do(owner, "include", "used", name, f"{name} is used for this {period}", price=price)
    if owner and modifier.uses is not None:
        left = owner.uses_left(name) - 1
        text = f"{name}: {count(left, 'use')} left" if left > 0 else f"{name} is used up"
        ruling.do(owner, "use", "spent", name, text, price=price)
