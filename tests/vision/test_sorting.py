from tray.vision.crops import Pose
from tray.vision.opinions import classes
from tray.vision.opinions.sightings import Sighting, one_each
from tray.vision.verdicts.sorting import of_one_size


def sighting(place, size, die, found):
    chances = [1 - die, 0, 0, die] + [0] * (classes.COUNT - 4)
    return Sighting(Pose(place, size), classes.Chances(chances), 0, found)


def test_a_thing_of_the_wrong_size_does_not_take_a_die_away_with_it():
    dice = [sighting(0, 100, 0.999, 0.95), sighting(300, 100, 0.999, 0.95), sighting(600, 100, 0.7, 0.8)]
    one_of_its_pips = sighting(610, 20, 0.9, 0.87)
    assert one_of_its_pips.evidence > dice[-1].evidence
    assert one_each(of_one_size([*dice, one_of_its_pips])) == dice
