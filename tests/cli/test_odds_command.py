import json

import pytest
from click.testing import CliRunner

from tray.cli.main import main


def run(arguments):
    return CliRunner().invoke(main, ["odds", *arguments.split()])


def exact(arguments):
    return json.loads(run(f"{arguments} --json").stdout)["odds"]


def test_a_check_is_shown_with_and_without_help():
    title, _, header, success, *degrees = run("4D+1 --dn 15").stdout.splitlines()
    assert title == "4D+1 against DN 15"
    assert header.split() == ["As", "thrown", "Exploding", "Doubled", "Rerolled"]
    assert success.split() == ["Any", "success", "55.6%", "57.9%", ">99.9%", "80.3%"]
    assert len(degrees) == 6


@pytest.mark.parametrize("typed", ["2d6-1", "2D - 1", "2D -1"])
def test_a_code_needs_no_quotes(typed):
    assert exact(f"{typed} --dn 11")["as_thrown"]["any_success"] == "1/36"


def test_classic_d6_has_its_own_wild_die():
    assert exact("1D --game classic-d6 --dn 13")["DN 13"]["as_thrown"] == "1/36"
    assert exact("1D --preset star-wars --dn 1")["DN 1"]["as_thrown"] == "5/6"
    assert exact("1D --preset star-wars --on-one add --dn 1")["DN 1"]["as_thrown"] == "1"
    assert exact("1D --preset mini-six")["DN 10"] == {"as_thrown": "1/12", "with_a_point": "1/2"}
    assert exact("1D --preset mini-six --against 1D")["chance"]["tied"] == "1/7"
    assert exact("1D --preset mini-six --soak +5")["chance"]["unharmed"] == "5/6"
    assert "no roll" in run("+2 --preset opend6").output
    assert run("3D --preset opend6 --soak 2D --exceptional").exit_code == 2


def test_the_other_questions():
    assert exact("1D")["DN 5"]["any_success"] == exact("+2")["DN 5"]["any_success"] == "1/3"
    assert exact("1D --against 1D")["chance"] == {"higher": "5/12", "tied": "1/6", "lower": "5/12"}
    assert exact("1D --soak +5")["chance"]["stunned"] == "2/3"
    assert exact("1D --soak +5 --exceptional")["chance"]["stunned"] == "1/3"
    assert exact("--floor 4")["2/2"]["any_success"] == "1/2"
    assert "best is 4 on success, 2 on degree" in run("--floor 4 --points 6").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("banana", 1, "not a die code"),
        ("201D --dn 5", 1, "at most 200 dice"),
        ("", 2, "Give either"),
        ("3D --dn 5 --soak 2D", 2, "only one of"),
        ("3D --points 4", 2, "with --floor"),
        ("3D --dnn 5", 2, "--dnn"),
    ],
)
def test_bad_arguments(arguments, status, cause):
    result = run(arguments)
    assert result.exit_code == status
    assert cause in result.output
