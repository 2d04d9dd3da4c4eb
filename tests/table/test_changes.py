"""Taking a change back."""

import msgspec

from tray.app.games import GAMES
from tray.games.carbon_grey.model import GreyCampaign, GreyLabel
from tray.table.model.changes import difference, taken_back
from tray.table.model.values import plain


def test_a_default_that_the_json_spells_out_is_no_later_change():
    """msgspec leaves a default out only if it is the very same object."""
    roll = GAMES["carbon-grey"].blank_roll(GreyCampaign())
    spelt = msgspec.structs.replace(roll, label=GreyLabel(secrecy="".join(("op", "en")), dn=15))
    assert "secrecy" in plain(spelt.label)
    changes = list(difference(roll, spelt))
    assert taken_back(msgspec.structs.replace(roll, label=GreyLabel(dn=15)), changes) == (roll, [])
