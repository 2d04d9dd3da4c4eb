"""Every kind of request that the tray makes of Discord, compiled against `discord-api-types`."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.bridges.test_discord import sent
from tests.records.playing import land, sheet, typed

ROOT = Path(__file__).parents[2]
TYPES = {
    "POST": ("RESTPostAPIWebhookWithTokenJSONBody", "RESTPostAPIWebhookWithTokenQuery"),
    "PATCH": ("RESTPatchAPIWebhookWithTokenMessageJSONBody", "RESTPatchAPIWebhookWithTokenMessageQuery"),
}


def complaints(folder, values):
    """tsc's, about each (type, value). As a literal, a value is also refused for a field too many."""
    source = folder / "payloads.ts"
    lines = [f"({json.dumps(value)}) satisfies Discord.{kind};" for kind, value in values]
    source.write_text("\n".join(['import type * as Discord from "discord-api-types/v10";', *lines]))
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    flags = "--noEmit --strict --skipLibCheck --module es2020 --moduleResolution bundler --lib es2021"
    command = [ROOT / "node_modules/.bin/tsc", *flags.split(), source.name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    found = [line for line in done.stdout.splitlines() if "error TS" in line]
    assert bool(found) == bool(done.returncode), done.stderr
    return found


def query_of(request):
    return {name: {"true": True, "false": False}.get(text, text) for name, (text,) in request.query.items()}


@pytest.fixture
def requests(tray, gm, ada, discord):
    """Of an evening with a test, photos, a doubt, an explosion, a secret, an undo, and then a thread."""
    gm.send("PUT", "/bridges/discord", {"url": discord.listen().url})
    table, guard = tray.table, sheet(tray.table, "@everyone 🎲", kind="npc")
    steps = (
        lambda: gm.post("/bridges/discord/test"),
        lambda: land(table, 3, 4, wild=6, label={"who": ada, "code": "3D", "dn": 15}),
        lambda: gm.do("choose", roll=1, choice="wild", option="explode"),
        lambda: land(table, wild=2),
        lambda: land(table, 3, wild=1, doubted=[1]),
        lambda: gm.do("confirm", roll=2),
        lambda: gm.do("label", roll=2, set={"secrecy": "all"}),
        lambda: gm.do("reveal", roll=2),
        lambda: typed(table, *[6] * 199, wild=2, who=guard, title="🎲*" * 100),
        lambda: gm.do("discard", roll=3),
        lambda: gm.send("PUT", "/bridges/discord", {"url": f"{discord.url}?thread_id=55", "photos": False}),
        lambda: land(table, 1, 2, wild=3),
        lambda: gm.do("undo"),
    )
    for step in steps:
        step()
        assert sent(tray).lost == 0
    return discord.requests


def test_each_payload_and_query_has_discords_type(requests, tmp_path_factory):
    kinds = {(each.method, bool(each.files), "thread_id" in each.query) for each in requests}
    assert len(requests) == 12 and kinds == {
        (method, *how) for method in TYPES for how in ((True, False), (False, False), (False, True))
    }
    values = [
        pair
        for each in requests
        for pair in zip(TYPES[each.method], (each.payload, query_of(each)), strict=True)
    ]
    assert complaints(tmp_path_factory.mktemp("types"), values) == []


def test_the_check_refuses_a_wrong_payload(tmp_path):
    wrong = ({"embeds": [{"colour": 1}]}, {"embeds": [{"footer": {}}]}, {"attachments": [{"filename": "a"}]})
    assert len(complaints(tmp_path, [(TYPES["POST"][0], each) for each in wrong])) == len(wrong)
