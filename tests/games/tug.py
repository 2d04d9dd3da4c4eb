"""A toy game, to copy: a pull succeeds if its dice and the puller's brawn beat the rope."""

from dataclasses import dataclass

from msgspec.structs import replace

from tray.games.findings import Findings
from tray.rules.settings import setting
from tray.table.model import dice
from tray.table.model.campaign import Campaign
from tray.table.model.game import Game
from tray.table.model.house import house_of
from tray.table.model.labels import Label
from tray.table.model.picks import Picker, Summary, numbers
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.model.verdicts import Need, Tally, Verdict


@dataclass(frozen=True)
class TugRules:
    dice: int = setting(2, "The dice of a pull", least=1)


class TugSheet(Sheet, frozen=True, tag="tug"):
    COUNTERS = {"blisters": 0}  # noqa: RUF012
    CONDITION = frozenset({"blisters"})

    brawn: int = 0
    blisters: int = 0


class TugCampaign(Campaign, frozen=True, tag="tug"):
    COUNTERS = {**Campaign.COUNTERS, "metres": 0}  # noqa: RUF012
    SCENE = ("metres",)

    metres: int = 0


class TugLabel(Label, frozen=True):
    rope: int | None = None


class TugRoll(Roll[TugLabel, TugSheet, TugCampaign, Tally], frozen=True, tag="tug"):
    pass


def judge(case):
    roll, found = case.roll, Findings()
    puller, rope = roll.facts.sheet(roll.label.who), roll.label.rope
    verdict = Verdict(Tally(kind="pull", title="Pull", roller=roll.label.who), dn=rope)
    faces = [each.die.face for each in dice.counted(roll.handfuls)]
    if lacking := max(house_of(TugRules, roll.facts.scene.rules).dice - len(faces), 0):
        return replace(verdict, need=Need("Pull!", lacking))
    total = sum(faces) + (puller.brawn if puller else 0)
    verdict = verdict.counted(total, f"Pulled {total}")
    if rope is None:
        return verdict
    if total > rope:
        found.add(None, "metres", 1, "A metre is won")
    elif puller:
        found.add(puller, "blisters", 1, "A blister")
        found.follow_up("again", TugLabel(who=puller.id, rope=rope - 1))
    return found.finished(
        replace(verdict.saying("Heave" if total > rope else "Slip"), succeeded=total > rope)
    )


TUG = Game(
    title="Tug of war",
    house=TugRules,
    label=TugLabel,
    sheet=TugSheet,
    campaign=TugCampaign,
    roll=TugRoll,
    judge=judge,
    pickers=lambda roll, roller, others: (Picker("rope", "Rope", numbers((6, 8, 10))),),
    summary=lambda sheet, rules: Summary(figures=(("Blisters", str(sheet.blisters)),)),
)
