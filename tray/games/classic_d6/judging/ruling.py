"""One roll of Classic D6 as it is being judged."""

from tray.games.classic_d6.model import ClassicLabel, ClassicRoll, ClassicSheet
from tray.games.d6.ruling import PoolRuling
from tray.rules.classic_d6.combat import ScaleBonuses, scale_bonuses
from tray.rules.classic_d6.house import ClassicRules
from tray.table.model.game import RollToJudge
from tray.table.model.house import house_of


class ClassicRuling(PoolRuling[ClassicLabel, ClassicSheet]):
    """`sheet` is the roller's, or a blank one. `takes_action` is set once the roll is known to be one."""

    def __init__(self, case: RollToJudge[ClassicRoll, ClassicSheet]) -> None:
        super().__init__(case.roll)
        self.roll, self.rivals = case.roll, case.rivals
        self.house = house_of(ClassicRules, self.roll.facts.scene.rules)
        self.in_a_fight = self.roll.facts.scene.round > 0
        self.sheet = self.who or ClassicSheet()
        self.takes_action = False

    def warn(self, text: str) -> None:
        """A note that draws on the roller's sheet."""
        self.note(text, self.who, private=self.npc)

    @property
    def own_scale(self) -> int:
        """The roller's as an attacker: a mounted gun may have another than the sheet's."""
        return self.sheet.scale if self.label.attacker_scale is None else self.label.attacker_scale

    def scale_against(self, target: ClassicSheet | None) -> ScaleBonuses:
        """When the roller attacks."""
        return scale_bonuses(self.own_scale, target.scale) if target else ScaleBonuses()

    @property
    def scale_under_attack(self) -> ScaleBonuses:
        """When the roller dodges or resists."""
        return scale_bonuses(self.own_scale, self.sheet.scale)
