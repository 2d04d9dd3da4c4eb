"""`tray odds`: exact chances before a throw."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import click

from tray.rules import MAX_DICE, Code, RulesError, label, parse_code
from tray.rules.carbon.tracks import BASE_POINTS
from tray.rules.carbon_grey.degrees import DIFFICULTIES, floored_dn
from tray.rules.carbon_grey.pools import typed_pool
from tray.rules.classic_d6.house import ON_ONE_WORDS, ClassicRules
from tray.rules.classic_d6.pools import HERO_POINT_BONUS
from tray.rules.classic_d6.presets import PRESETS, OnOne, PresetName
from tray.rules.classic_d6.totals import wild_rule
from tray.rules.codes import multiply_code
from tray.rules.odds import (
    Odds,
    best_split,
    check_odds,
    hero_point_odds,
    injury_odds,
    opposed_odds,
    percent,
    split_odds,
)
from tray.rules.odds.classic import chance_to_lead, chance_to_reach, wound_odds

# Chances by column, then by row.
_Table = dict[str, Mapping[Any, Fraction]]


# So that the "-1" of "3D -1" is not taken for an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("code", nargs=-1)
@click.option("--dn", type=int, help="The difficulty number. Without it, every standard DN is shown.")
@click.option("--against", metavar="CODE", help="An opposed roll against this code.")
@click.option("--soak", metavar="CODE", help="CODE is damage, soaked with this code.")
@click.option("--exceptional", is_flag=True, help="With --soak: the hit was exceptional.")
@click.option("--floor", type=int, help="Carbon: compare the point splits for this floor.")
@click.option(
    "--points", type=click.IntRange(0), help=f"With --floor: the points to place.  [default: {BASE_POINTS}]"
)
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="Classic D6: by this edition's rules.",
)
@click.option(
    "--on-one",
    type=click.Choice(list(ON_ONE_WORDS), case_sensitive=False),
    help="Classic D6: what a Wild 1 does, if not as the preset has it.",
)
@click.option(
    "--game",
    type=click.Choice(["carbon-grey", "classic-d6"], case_sensitive=False),
    help="Whose rules judge CODE.  [default: carbon-grey, or classic-d6 with its options]",
)
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions as JSON.")
def odds(
    code: tuple[str, ...],
    dn: int | None,
    against: str | None,
    soak: str | None,
    exceptional: bool,
    floor: int | None,
    points: int | None,
    preset: PresetName | None,
    on_one: OnOne | None,
    game: str | None,
    as_json: bool,
) -> None:
    """Show the exact odds of a roll, such as: tray odds 4D+1 --dn 15"""
    for word in code:
        if re.match("-[-A-Za-z]", word):
            raise click.NoSuchOption(word)
    if sum(question is not None for question in (dn, against, soak, floor)) > 1:
        raise click.UsageError("Give only one of --dn, --against, --soak and --floor.")
    if (exceptional and soak is None) or (points is not None and floor is None):
        raise click.UsageError("--exceptional goes with --soak, and --points with --floor.")
    if bool(code) == (floor is not None):
        raise click.UsageError("Give either a die code, such as 4D+1, or --floor for Carbon.")
    classic = game == "classic-d6" or preset or on_one
    if classic and (game == "carbon-grey" or exceptional or floor is not None):
        raise click.UsageError("Classic D6 takes only --preset, --on-one, and --dn, --against or --soak.")

    typed = " ".join(code)
    if classic:
        house = ClassicRules(preset or "opend6", on_one=on_one or "preset")
        title, table = _classic(parse_code(typed), dn, against, soak, house)
    elif floor is not None:
        title, table = _splits(BASE_POINTS if points is None else points, floor)
    elif soak is not None:
        title = (
            f"{parse_code(typed)} damage{', doubled,' if exceptional else ''} against {parse_code(soak)} soak"
        )
        table = {"chance": injury_odds(typed, soak, exceptional=exceptional)}
    elif against is not None:
        title, table = _opposed(typed_pool(typed), typed_pool(against))
    else:
        title, table = _check(typed_pool(typed), dn)

    if as_json:
        exact = {column: {row: str(chance) for row, chance in rows.items()} for column, rows in table.items()}
        click.echo(json.dumps({"title": title, "odds": exact}))
    else:
        click.echo(f"{title}\n\n{_laid_out(table)}")


def _check(code: Code, dn: int | None) -> tuple[str, _Table]:
    if dn is None:
        return str(code), {f"DN {each}": _rows(check_odds(code, each)) for each in DIFFICULTIES.values()}
    spent = hero_point_odds(code, dn)
    columns = {
        "as_thrown": spent.plain,
        "exploding": check_odds(code, dn, explode=True),
        "doubled": spent.doubled,
        "rerolled": spent.rerolled,
    }
    return f"{code} against DN {floored_dn(dn)}", {
        name: _rows(each) for name, each in columns.items() if each
    }


def _rows(chances: Odds) -> dict[str, Fraction]:
    return {"any_success": chances.success} | dict(reversed(list(chances.degrees.items())))


def _opposed(a: Code, b: Code) -> tuple[str, _Table]:
    chances = opposed_odds(a, b)
    rows = {"higher": chances.a, "tied": chances.rethrow, "lower": chances.b}
    return f"{a} against {b}; a PC wins a tie with an NPC", {"chance": rows}


def _classic(
    code: Code, dn: int | None, against: str | None, soak: str | None, house: ClassicRules
) -> tuple[str, _Table]:
    """The title and table for Classic D6. An opposing code with no dice, such as +11, is a static value."""
    rule, edition = wild_rule(house), house.edition
    if not code.dice:
        raise RulesError(f"{code} is less than 1D, so there is no roll. Give a code such as 3D+1.")
    if soak is not None:
        title = f"{edition.title}: {code} damage against {parse_code(soak)} resistance"
        return title, {"chance": wound_odds(code, parse_code(soak), house)}
    if against is not None:
        higher, level = (chance_to_lead(code, parse_code(against), lead, rule) for lead in (1, 0))
        title = f"{edition.title}: {code} against {parse_code(against)}; the {edition.tie_winner} wins a tie"
        return title, {"chance": {"higher": higher, "tied": level - higher, "lower": 1 - level}}
    ways = {"as_thrown": (code, 0)}
    if not house.point_doubles:
        ways["with_a_point"] = (code, HERO_POINT_BONUS)
    elif 2 * code.dice <= MAX_DICE:
        ways["doubled"] = (multiply_code(code, 2, carry=False), 0)
    return f"{edition.title}: {code}", {
        f"DN {each}": {
            name: chance_to_reach(pool, each - bonus, rule) for name, (pool, bonus) in ways.items()
        }
        for each in (range(5, 31, 5) if dn is None else [dn])
    }


def _splits(points: int, floor: int) -> tuple[str, _Table]:
    best = best_split(points, floor).split
    placed = f"{best.success_points} on success, {best.degree_points} on degree"
    title = f"{points} points, floor {floor}: best is {placed}"
    return title, {
        f"{each.split.success_points}/{each.split.degree_points}": {"any_success": each.odds.success}
        | dict(reversed(list(each.odds.outcomes.items())))
        for each in split_odds(points, floor)
    }


def _laid_out(table: _Table) -> str:
    rows = list(next(iter(table.values())))
    margin = max(map(len, rows))
    width = max(*map(len, table), len(">99.9%")) + 2
    lines = [
        " " * margin
        + "".join((name if name.startswith("DN") else label(name)).rjust(width) for name in table)
    ]
    for row in rows:
        lines.append(
            label(row).ljust(margin) + "".join(percent(each[row]).rjust(width) for each in table.values())
        )
    return "\n".join(lines)
