"""The Flux powers, as data. The names are the book's, and the words ours."""

from dataclasses import dataclass

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier

WARD_BONUS = 5
"""What Defensive Precognition adds to a defence."""


@dataclass(frozen=True, slots=True)
class PowerRoll:
    """One skill of a power. A `dn` of None is the target's Psyche.

    With `dn_table`, the GM picks one of its rows. `dn_on_another` holds when it is cast on someone else.
    """

    skill: str
    dn: int | None
    dn_table: tuple[tuple[int, str], ...] = ()
    dn_on_another: int | None = None


@dataclass(frozen=True, slots=True)
class Power:
    """`surge` moves the Surge Count: a rise always happens, a fall only on success.

    A power that lowers it adds `failure_surge` if it fails; with `surge_in_dice`, both are dice to throw.
    `skip` is the Corruption Points that buy success with no roll. `modifiers` hold while it lasts.
    `attack_bonus` makes it a mental attack of the caster's Transmogrify dice plus so many, which in a
    `duel` waits for a contest of WIL. An `instant` power has done its work once it is cast.
    """

    name: str
    text: str
    rolls: tuple[PowerRoll, ...]
    surge: int
    failure_surge: int = 0
    surge_in_dice: bool = False
    zeroes_count: bool = False
    steers_surge: bool = False
    quick: bool = False
    maintainable: bool = False
    corruption: int = 0
    corrupts_on_failure: bool = False
    skip: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    attack_bonus: int | None = None
    on_catastrophe: str = ""
    duel: bool = False
    instant: bool = False


def _rolls(**dns: int | None) -> tuple[PowerRoll, ...]:
    return tuple(PowerRoll(skill, dn) for skill, dn in dns.items())


def _by_table(skill: str, *rows: str) -> PowerRoll:
    table = tuple(zip((5, 10, 15, 20, 30), rows, strict=True))
    return PowerRoll(skill, table[0][0], table)


def _within(*distances: str) -> list[str]:
    return [f"Within {distance}" for distance in distances]


def powers(house: HouseRules = DEFAULT_RULES) -> dict[str, Power]:
    """Every power by its id. The costs that the book's text has lost come from the house rules."""
    book = house.tables
    return {
        "ward": Power(
            "Defensive Precognition",
            "+5 to a defence, even after the attack: Ready, unless another is named",
            _rolls(divine=10),
            2,
            quick=True,
            maintainable=True,
            modifiers=(Modifier("Defensive Precognition", "flat", WARD_BONUS, ("ready",)),),
        ),
        "sense": Power(
            "Detect Life",
            "Find a creature; one that hides adds a Manipulate roll and its Psyche to the DN",
            (_by_table("divine", *_within("100 m", "1 km", "5 km", "10 km", "20 km")),),
            2,
            maintainable=True,
        ),
        "sharpen_senses": Power(
            "Mind’s Eye",
            "Add Divine to PER rolls",
            _rolls(divine=10),
            2,
            maintainable=True,
            modifiers=(Modifier("Mind’s Eye", "add_code", on=("per",), source="divine"),),
        ),
        "sharpen_mind": Power(
            "Insight from One’s Former/Future Self",
            "Add Manipulate to KNO rolls",
            _rolls(manipulate=10),
            2,
            maintainable=True,
            modifiers=(Modifier("Insight", "add_code", on=("kno",), source="manipulate"),),
        ),
        "teleport": Power("Step Beyond", "Move 30 m at once", _rolls(manipulate=10), 2),
        "mend": Power(
            "Accelerate Healing",
            "An extra natural healing roll",
            (PowerRoll("manipulate", 5, dn_on_another=10),),
            1,
        ),
        "two_wild_dice": Power(
            "Embrace the Flux",
            "A pool of at least 2D has a second Wild Die, and the higher sets the event",
            _rolls(transmogrify=5),
            1,
            maintainable=True,
            modifiers=(Modifier("Embrace the Flux", "two_wild"),),
        ),
        "steer_surge": Power(
            "Feed the Flux",
            "Throw a resulting surge twice and pick one",
            _rolls(transmogrify=5),
            book.steer_surge_cost,
            steers_surge=True,
            skip=2,
        ),
        "calm": Power("Surge Bleed", "Lower the Surge Count by 1", _rolls(transmogrify=10), -1, 1, skip=1),
        "quell": Power(
            "Reality Stitch",
            "Lower the Surge Count by 1D",
            _rolls(manipulate=10, transmogrify=10),
            -1,
            1,
            surge_in_dice=True,
        ),
        "still": Power(
            "Righting the Universe",
            "Bring the Surge Count to 0",
            _rolls(divine=20, manipulate=20, transmogrify=20),
            0,
            3,
            zeroes_count=True,
        ),
        "cure_trauma": Power(
            "Heal Mind",
            "Clear someone's trauma",
            _rolls(divine=15, manipulate=15),
            book.cure_trauma_cost,
            maintainable=True,
            on_catastrophe="The caster takes on the trauma",
            instant=True,
        ),
        "shield_mind": Power(
            "Mind Fortress",
            "Ignore mental attacks up to 30, and add WIL or STR to Psyche",
            (PowerRoll("divine", 10, dn_on_another=15), PowerRoll("manipulate", 10, dn_on_another=15)),
            book.shield_mind_cost,
            maintainable=True,
            modifiers=(
                Modifier("Mind Fortress", "immune", 30, ("mental_attack",)),
                Modifier("Mind Fortress", "add_code", on=("psyche",), source="wil"),
            ),
        ),
        "telepathy": Power(
            "Telepathy",
            "Speak mind to mind; an unwilling one takes WIL against Psyche",
            (
                _by_table("divine", *_within("view", "1 km", "10 km", "100 km", "1,000 km")),
                _by_table("manipulate", "Kin", "Known well", "An acquaintance", "Known of", "Only heard of"),
            ),
            1,
            maintainable=True,
        ),
        "illusion": Power(
            "False Reality",
            "An illusion that Investigate 20 pierces; Quick if the roll is skipped",
            _rolls(divine=10, transmogrify=10),
            2,
            maintainable=True,
            skip=1,
        ),
        "dominate": Power(
            "Mind Duel",
            "After winning opposed WIL: a mental attack, sleep or a probe",
            _rolls(divine=5, transmogrify=None),
            2,
            maintainable=True,
            attack_bonus=5,
            duel=True,
            instant=True,
        ),
        "sap": Power(
            "Distracting Thought",
            "The target loses the caster's Divine dice, except on soak",
            _rolls(divine=None, transmogrify=5),
            1,
            quick=True,
            skip=1,
        ),
        "barrier": Power(
            "Reality Zone",
            "A 10 m zone that attacks cannot cross",
            _rolls(divine=5, manipulate=10, transmogrify=10),
            3,
            maintainable=True,
        ),
        "haste": Power(
            "Rerouting the Flow of Time",
            "Allies act again, after any surge",
            _rolls(divine=15, manipulate=15, transmogrify=15),
            3,
            quick=True,
            corruption=3,
            skip=6,
        ),
        "harden": Power(
            "Body of Stone",
            "+3D armour, even against Bypass",
            _rolls(manipulate=15, transmogrify=15),
            3,
            maintainable=True,
            corruption=1,
            modifiers=(Modifier("Body of Stone", "armour", 3, ("soak",)),),
        ),
        "terrify": Power(
            "Mind Bullet",
            "A mental attack of the caster's Transmogrify dice + 10",
            _rolls(manipulate=5, transmogrify=None),
            3,
            maintainable=True,
            corruption=1,
            corrupts_on_failure=True,
            attack_bonus=10,
            instant=True,
        ),
    }
