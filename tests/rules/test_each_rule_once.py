"""No rule lies unused, and `tray resolve` has none of its own."""

import ast
import importlib
import inspect
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "tray").rglob("*.py")
}
RULES = [name for name in MODULES if name.startswith("tray.rules")]
USERS = [name for name in MODULES if name not in RULES and "tray.rules" in MODULES[name].read_text("utf-8")]
PLAY = [name for name in USERS if not name.startswith("tray.cli") and not name.endswith(".resolving")]
PUBLISHED = ("tray.rules", "tray.rules.carbon_grey", "tray.rules.carbon", "tray.rules.odds")

# These only fit a line's input to what play calls, or put its answer into words.
ADAPTERS = {
    "carbon_grey.checks.explode": {"check"},
    "carbon_grey.chance.luck": {"luck_dice", "luck_of", "sixes_among"},
    "carbon_grey.lookups.creation_warnings": {"is_starting_attribute", "is_starting_skill"},
    "carbon_grey.pools.typed_pool": {"pool"},
    "carbon_grey.wild.wild_choice": {"chosen", "wild_effects"},
    "carbon_grey.wild.wild_options": {"as_choice", "wild_effects"},
}


@cache
def statements(module):
    return ast.parse(MODULES[module].read_text("utf-8")).body


def value_of(node, scope):
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    owner = value_of(node.value, scope) if isinstance(node, ast.Attribute) else None
    return getattr(owner, node.attr, None) if inspect.ismodule(owner) else None


def named_in(module, nodes):
    """The functions of the rules that these statements name. An import alone is no use of one."""
    scope = vars(importlib.import_module(module))
    values = (value_of(each, scope) for node in nodes for each in ast.walk(node))
    functions = (inspect.unwrap(each) for each in values if callable(each))
    return {each for each in functions if inspect.isfunction(each) and each.__module__ in RULES}


def is_function(node):
    return isinstance(node, ast.FunctionDef)


def callees(function):
    module = function.__module__
    return named_in(module, [e for e in statements(module) if is_function(e) and e.name == function.__name__])


def reached(modules, *more):
    """From those modules, and from the rules' own tables and classes."""
    found = set(more).union(
        *(named_in(each, statements(each)) for each in modules),
        *(named_in(each, [e for e in statements(each) if not is_function(e)]) for each in RULES),
    )
    pending = list(found)
    while pending:
        new = callees(pending.pop()) - found
        found |= new
        pending += new
    return found


def names(functions):
    return {f"{each.__module__.removeprefix('tray.rules.')}.{each.__name__}" for each in functions}


def test_every_rule_is_called_or_published():
    packages = map(importlib.import_module, PUBLISHED)
    published = filter(
        inspect.isfunction, (getattr(each, name) for each in packages for name in each.__all__)
    )
    written = {
        f"{module.removeprefix('tray.rules.')}.{node.name}"
        for module in RULES
        for node in filter(is_function, statements(module))
    }
    assert written - names(reached(USERS, *published)) == set()


def test_resolve_calls_what_play_calls():
    resolving = ["tray.games.carbon_grey.resolving", "tray.games.carbon.resolving"]
    assert names(reached(resolving) - reached(PLAY)) == set(ADAPTERS)


@pytest.mark.parametrize("adapter", ADAPTERS)
def test_an_adapter_leaves_the_rule_to_what_play_calls(adapter):
    module, _, name = f"tray.rules.{adapter}".rpartition(".")
    assert ADAPTERS[adapter] <= {
        each.__name__ for each in callees(getattr(importlib.import_module(module), name))
    }
