"""Reads what an ability does from its own sentences. Whatever is not plain is left to the GM."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tray.games.carbon_grey.stat_blocks.figures import DASH, figure_key
from tray.games.carbon_grey.stat_blocks.pieces import sentences
from tray.rules import RulesError
from tray.rules.carbon_grey import Modifier
from tray.rules.carbon_grey.modifiers import ALL_ROLLS, ANY_TOTAL, Effect, Period


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


_BONUS = _pattern(
    rf"\b(?P<verb>gains?|gets?|ha(?:s|ve)|adds?|grants?|gives?|provides?|deals?) (?:you |a |an |cumulative )*"
    rf"(?P<amount>(?:\+|{DASH})\d{{1,2}})(?P<dice>D)? ?(?:bonus )?(?P<what>.+)"
)
_FILLERS = _pattern(
    r"\b(?:on|to|of|all|any|one|a|the|its|their|your|they|it|use[sd]?|that|using|skill|attribute|rolls?|"
    r"and|or|with|successful|made|make|by|bonus|game|weapons?)\b"
)
_DAMAGE_WITH = "(?:DMG|damage) (?:of|on|with|to) (?:(?:any|all|its|their) )?"
_TARGETS = {
    "resist(?:ing)? damage": "soak",
    "(?:resist )?fatigue": "fatigue",
    "(?:resist )?mental trauma": "against_trauma",
    f"{_DAMAGE_WITH}firearms?": "firearm_damage",
    f"{_DAMAGE_WITH}ranged attacks?": "ranged_damage",
    f"{_DAMAGE_WITH}(?:armed )?melee attacks?": "melee_damage",
    f"{_DAMAGE_WITH}unarmed attacks?": "unarmed_damage",
    f"{_DAMAGE_WITH}(?:successful )?attacks?|DMG|damage": "damage",
    "ranged attacks?": "ranged_attack",
    "attacks?": "attack",
    "initiative": "initiative",
}
_CONDITIONS = {"against surprised targets": "surprised", "with firearms": "firearm"}
_UNHURT = _pattern(r"isn.t injured beyond Stunned")
_PER_SURGE = _pattern(r"for (?:every|each) point of (?:the )?(?:current )?Surge Count")
_PER_ALLY = _pattern(r"for (?:every|each) (?:other )?ally\b.*")
_FOR_ALLIES = _pattern(r"\b(?:all(?:y|ies)|can (?:see|hear) (?:or \w+ )?(?:them|it|the))\b")
_WHOSE_ROLLS = _pattern(r"\bmade by .*")
_ONCE = _pattern(r"\bonce (?:per|a|each) (?:combat |game )?(round|combat|session)\b")
_PERIODS: dict[str, Period] = {"round": "round", "combat": "fight", "session": "session"}
_EXCEPT = _pattern(r"\b(?:save for|except|other than|but not)\b.*")
_CONDITIONAL = _pattern(r"\b(?:when(?:ever)?|if|unless|against|choose|may|can)\b")
_ALWAYS = _pattern(r"^while (?:wearing|holding|carrying) it|can (?:see|hear)")
_ONLY_A_MENTION = _pattern(r"\b(?:rather than|instead of|ARM)\b")


def modifiers_of(name: str, text: str) -> list[Modifier]:
    """Those that the text spells out. One with a condition that the table cannot see gets a switch."""
    found: list[Modifier] = []
    for sentence in sentences(text[:2000]):
        once = _ONCE.search(sentence)
        period = _PERIODS[once[1].lower()] if once else None
        with suppress(RulesError):
            for each in (*_bonus(sentence), *_set_phrases(sentence)):
                # A bonus for allies that holds for all their rolls is kept up from round to round.
                lasting = each.reach == "allies" and each.switch == "on"
                found.append(replace(each, name=name, once_per=None if lasting else period or each.once_per))
    return found


def _bonus(sentence: str) -> Iterator[Modifier]:
    """Such as "gains +1D on all Grit and Con rolls against surprised targets"."""
    bonus = _BONUS.search(sentence)
    if not bonus or _ONLY_A_MENTION.search(sentence):
        return
    lead, what = sentence[: bonus.start()], bonus["what"].rstrip(".)")
    effect: Effect = "dice" if bonus["dice"] else "flat"
    what, per_surge = _PER_SURGE.subn("", what)
    what, per_ally = _PER_ALLY.subn("", what)
    what, excepting = _EXCEPT.subn("", what)
    for_allies = bool(_FOR_ALLIES.search(f"{lead} {what}"))
    what = _WHOSE_ROLLS.sub("", what) if for_allies else what
    when = tuple(tag for words, tag in _CONDITIONS.items() if words in what.lower())
    when += ("unhurt",) * bool(_UNHURT.search(lead))
    on, left_over = _applies_to(_pattern("|".join(_CONDITIONS)).sub("", what))
    if not on or (per_surge and effect != "dice"):
        return
    one_roll = _ONCE.search(sentence) and not (for_allies and re.match(r"(?:on|to) all\b", what))
    chosen = left_over or one_roll or _CONDITIONAL.search(_ALWAYS.sub("", lead))
    yield Modifier(
        "",
        "dice_per_surge" if per_surge else effect,
        int(re.sub(DASH, "-", bonus["amount"])),
        on,
        when=when,
        switch="off" if chosen else "on" if for_allies or excepting else None,
        reach="allies" if for_allies else "self",
        per_ally=bool(per_ally),
    )


def _applies_to(what: str) -> tuple[tuple[str, ...], bool]:
    """The tags that the words name, and whether they say anything else."""
    # In "PER (Instinct)", the attribute only says where the skill is.
    what = re.sub(r"\b[A-Z]{2,4} ?\(([^()]+)\)", r"\1", what)
    tags = []
    for phrase, tag in _TARGETS.items():
        what, count = _pattern(rf"\b(?:{phrase})\b").subn(",", what)
        tags += [tag] * bool(count)
    what = re.sub(r"(?i)sleight of hand", "sleightofhand", what)
    words = re.findall(r"[^\s,]+", _FILLERS.sub(" ", what))
    # In lower case, these are ordinary words.
    keys = [None if word in ("per", "man", "de") else figure_key(word) for word in words]
    tags = [*filter(None, keys), *tags]
    if not tags and re.search(r"\brolls?\b", what):
        tags = [ALL_ROLLS]
    return tuple(dict.fromkeys(tags)), None in keys


def _set_phrases(sentence: str) -> Iterator[Modifier]:
    """What is always put in much the same words."""

    def says(words: str) -> re.Match[str] | None:
        return re.search(words, sentence, re.IGNORECASE)

    if says(r"first time .* Stunned in a (?:combat|fight), .*ignores? it"):
        yield Modifier("", "ignore", on=("stunned",), once_per="fight")
    elif ignored := says(
        r"\bignores? (?:the |all )?(?:penalties from being )?(Stunned|Wounded)( or Wounded)?"
    ):
        yield Modifier("", "ignore", on=(ignored[1].lower(), *(["wounded"] if ignored[2] else [])))
    # The die that decides it is the GM's to throw.
    if says(r"or better, .*ignores? the penalties (?:from|of) (?:the|its|their) injur"):
        yield Modifier("", "ignore", on=("stunned", "wounded"), switch="off")
    if says(r"ignores? any injury less than Mortally Wounded"):
        yield Modifier("", "shrug_off", on=("stunned", "wounded", "incapacitated"))
    if limit := says(r"immune to .*mental attacks? (?:that totals?|of) (\d{1,3}) or less"):
        yield Modifier("", "immune", int(limit[1]), ("mental_attack",))
    elif says(r"immune to .*mental (?:trauma|attacks)[,.]"):
        yield Modifier("", "immune", ANY_TOTAL, ("mental_attack",))
    if says(r"\bdoubles? (?:its|their|your) STR when resisting damage"):
        yield Modifier("", "multiply", 2, ("soak",), switch="on")
    if (added := says(r"\badds? (?:its|their|your) (\w+) die code to (.*)")) and (
        source := figure_key(added[1])
    ):
        on, unknown = _applies_to(added[2].rstrip("."))
        if on:
            yield Modifier("", "add_code", 0, on, source, switch="off" if unknown else None)
    if (lent := says(r"grant a bonus .* equal to .* (\w+) die code")) and (source := figure_key(lent[1])):
        yield Modifier("", "add_code", source=source, switch="off", reach="allies")
    if lucky := says(r"reroll a 1 on the Wild Die(?: on ([^,.]*))?"):
        yield Modifier("", "lucky", on=_applies_to(lucky[1] or "rolls")[0] or (ALL_ROLLS,))
    if helping := says(r"(?:(\w+)-related )?Combined Action, .*grants? \+2D .*(?:rather than|instead of)"):
        yield Modifier(
            "", "dice", 1, ("assisting",), when=tuple(filter(None, [figure_key(helping[1] or "")]))
        )
    if says(r"reroll a failed roll"):
        yield Modifier("", "reroll")
    if says(r"reroll (?:1D|one die) of any"):
        yield Modifier("", "reroll_die")
    if says(r"turn a Catastrophic Failure into a Partial Success"):
        yield Modifier("", "rescue", source="catastrophic_failure")
    if points := says(r"start every (?:game )?session with \+(\d) Hero Point"):
        yield Modifier("", "hero_points", int(points[1]), once_per="session")
    eased = says(rf"reduces? the DN of any (\w+) (?:power|roll) by {DASH}?(\d{{1,2}})")
    if eased and (skill := figure_key(eased[1])):
        yield Modifier("", "dn", -int(eased[2]), (skill,))


def is_venomous(text: str) -> bool:
    """Whether it describes the venom that the weapon property of that name stands for."""
    return bool(re.search(r"(?i)hits .* DN ?15 STR \(Stamina\) roll or .*Mortally Wounded", text[:2000]))


def free_armour(text: str) -> Iterator[str]:
    """The codes of armour that it grants with no penalty, as a memento may."""
    if re.search(r"(?i)ARM doesn.t count", text):
        yield from re.findall(r"(?:gives you|grants?|gains?) (\+\dD?) ARM\b", text)
