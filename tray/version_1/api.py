"""The commands and the view of the API that name Carbon Grey's fields outright."""

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict

from tray.rules.carbon_grey.surges import SURGE_AT
from tray.table.engine import commands
from tray.table.model.fields import Count, Id
from tray.table.view.views import CampaignState


class Calm(commands.Command, frozen=True):
    """Spends a Hero Point to lower the Surge Count."""

    sheet: Id

    def meant(self) -> commands.Command:
        """Today this is the sheet's action "calm"."""
        return commands.Act(self.sheet, "calm")


class Scene(commands.SetScene, frozen=True):
    """Sets the campaign's name, its counters, the pause or house rules. A null `gap` ends a chase."""

    surge: Count | None = None
    gap: Count | msgspec.UnsetType | None = UNSET

    def meant(self) -> commands.Command:
        """Today `surge` and `gap` are among the game's own fields, in `set`."""
        given = {"surge": UNSET if self.surge is None else self.surge, "gap": self.gap}
        fields = self.set | {name: value for name, value in given.items() if value is not UNSET}
        return commands.SetScene(self.name, self.paused, self.round, self.rules, fields, self.own_dice)


Tap = commands.Tap | Calm | Scene
"""Every command that comes over HTTP."""


class CampaignView(CampaignState, frozen=True):
    """`surge` and `gap` repeat Carbon Grey's `scene`. A surge comes at `surge_at`."""

    surge: int
    gap: int | None
    surge_at: int


def campaign_view(campaign: CampaignState) -> CampaignView:
    """The campaign with the three fields that the first release's API promised beside `scene`."""
    scene = campaign.scene
    return CampaignView(
        **asdict(campaign), surge=scene.get("surge", 0), gap=scene.get("gap"), surge_at=SURGE_AT
    )
