import pytest
from hypothesis import given
from hypothesis import strategies as st

from tray.rules import Code, RulesError, parse_code
from tray.rules.codes import add_codes, halve_code, multiply_code


@pytest.mark.parametrize(
    ("typed", "dice", "pips"),
    [
        ("3d", 3, 0),
        ("3D + 1", 3, 1),
        ("3d6+1", 3, 1),
        ("+2", 0, 2),
        ("3D-1", 3, -1),
        ("  5 D  +2\t", 5, 2),
        ("4D\u00a0−\u00a01", 4, -1),
        ("\uff12\uff24\uff0b\uff11", 2, 1),
        ("d6", 1, 0),
        ("+1D", 1, 0),
        ("0", 0, 0),
        ("2D+5", 2, 5),
        ("200D", 200, 0),
        ("4D+1D", 5, 0),
        ("3D+2+1D", 4, 2),
        ("3D+1+1", 3, 2),
        ("+2 + 1d6", 1, 2),
        ("2D+2+1D+2", 3, 4),
        *((f"4D {dash} 1D", 3, 0) for dash in "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d"),
    ],
)
def test_a_code_is_read_as_people_type_it(typed, dice, pips):
    assert parse_code(typed) == Code(dice, pips)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("lots", "not a die code"),
        ("3D+", "not a die code"),
        ("2.5D", "not a die code"),
        ("-2D", "not a die code"),
        ("1D-2D", "more dice than it has"),
        ("3+1", "not a die code"),
        ("3D++1", "not a die code"),
        ("3D+1 2", "not a die code"),
        ("150D+51D", "at most 200 dice"),
        ("D", "how many dice"),
        ("4", "Write 4D or \\+4"),
        ("2d20", "20 sides"),
        ("201D", "at most 200 dice"),
        ("9" * 5000 + "D", "not a die code"),
        (None, "not a die code"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_code_names_its_fault(typed, cause):
    with pytest.raises(RulesError, match=cause):
        parse_code(typed)


@given(st.integers(0, 200), st.integers(-20, 20))
def test_a_code_reads_back_as_it_prints(dice, pips):
    assert parse_code(str(Code(dice, pips))) == Code(dice, pips)


@given(st.text("0123456789dD+- ²٣x", max_size=8))
def test_any_text_is_a_code_or_a_rules_error(typed):
    try:
        assert 0 <= parse_code(typed).dice <= 200
    except RulesError as error:
        assert "\n" not in str(error)


def test_three_pips_carry_but_a_minus_never_borrows():
    assert add_codes("1D+2", "+2") == Code(2, 1)
    assert add_codes("1D+2", "+2", carry=False) == Code(1, 4)
    assert add_codes("4D", "-1") == Code(4, -1)
    assert multiply_code("2D+2", 4) == Code(10, 2)
    assert halve_code("5D") == Code(2, 1)
