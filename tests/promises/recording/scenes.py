"""Play that uses every command, field and kind of roll. Each scene starts a campaign of its own."""

from types import SimpleNamespace

ATTRIBUTES = {"dex": "3D", "kno": "2D", "mec": "2D", "per": "3D", "str": "2D", "wil": "3D+1"}
FLUX = {"divine": "3D", "manipulate": "4D", "transmogrify": "4D"}
CANE = {"name": "Cane gun", "damage": "3D+1", "skill": "marksmanship", "ranges_m": [5, 10, 20]}
CANE |= {"adds_str": False, "properties": [], "scale": "character", "continuous": "1D"}
CANE |= {"radius_m": 2, "backblast_m": 1}
CHARM = {
    "name": "Charm",
    "effect": "multiply",
    "amount": 2,
    "on": ["con"],
    "source": "Gran",
    "once_per": "session",
}
WRECK = {"spd": "3D", "mvr": "2D", "frm": "2D", "arm": "2D", "scale": "grand", "weapons_out": 1}
WRECK |= {"spd_lost": 1, "mvr_lost": 1, "frm_lost": 1, "arm_lost": 1, "faults": ["fire"], "destroyed": True}
EVERY_FIELD = {
    **{"name": "Zoë", "side": "Rivals", "dice": "Blue", "seen": True, "away": True, "notes": "Owes\n£5"},
    **{
        "codes": ATTRIBUTES | {"locks": "1D"},
        "extra_skills": {"locks": "dex"},
        "printed_defences": {"ready": 9},
    },
    **{
        "armour": ["vest", "+1"],
        "exempt_armour": ["helmet"],
        "weapons": [CANE],
        "ammunition": {"Cane gun": 2},
    },
    **{"modifiers": [CHARM, "tough"], "used": ["Charm"], "powers": ["ward"], "cannon_fodder": True},
    **{"hero_points": 2, "skill_points": 3, "corruption": 1, "injury": "mortally_wounded", "death_checks": 1},
    **{"stun_rounds": 2, "trauma": "shaken", "trauma_lasts": "an hour", "fatigue": 1, "prone": True},
    **{
        "full_defence": True,
        "actions": 2,
        "continuous": "2D",
        "continuous_rounds": 2,
        "continuous_bypass": True,
    },
    **{"healed_today": True},
}
SLING = {"name": "Sling", "floor": 3, "base": 1, "factor": 2, "heals": False, "note": "Needs stones"}
EVERY_CARBON_FIELD = {
    **{"name": "Lu", "talents": {"Wit": 1}, "statuses": {"Tired": -1}, "catalysts": [SLING]},
    **{"life": 12, "most_life": 20, "guard_success": -1, "guard_degree": 1},
}


def cast(gm, campaign):
    gm.do("switch", game="carbon-grey", name=campaign)
    trained = ATTRIBUTES | {"marksmanship": "1D", "gambling": "2D"}
    foe = {"kind": "npc", "codes": ATTRIBUTES | {"dex": "2D", "str": "3D"}, "weapons": ["pistol"]}
    return SimpleNamespace(
        ada=gm.add(
            {"name": "Ada", "codes": trained, "weapons": ["pistol"], "hero_points": 9, "notes": "Spy"}
        ),
        ben=gm.add({"name": "Ben", "codes": ATTRIBUTES | FLUX, "modifiers": ["lucky", "nudge", "heroic"]}),
        guard=gm.add({"name": "Guard", "seen": True, **foe}),
    )


def vehicles(gm, at):
    car = {"kind": "vehicle", "seen": True, "vehicle": {"spd": "2D", "mvr": "1D", "frm": "1D", "arm": "1D"}}
    return gm.add(car | {"name": "Car", "operator": at.ada, "side": "Party"}), gm.add(car | {"name": "Lorry"})


def checks(gm):
    at = cast(gm, "Checks")
    gm.do("label", roll=gm.throw(2, 3, wild=4), set={"who": at.ada, "skill": "dex", "dn": 10})
    gm.play(4, 4, 4, wild=6, who=at.ada, skill="wil", dn=10, extra=1, bonus=2, title="The gate")
    gm.play(who=at.ada, skill="str", dn=12, double=True, tags=["assisted"])
    gm.play(3, wild=1, who=at.ben, skill="str", dn=5)
    for free in (False, True):
        gm.do("reroll", roll=gm.play(2, wild=2, who=at.ada, skill="str", dn=11), free=free)
        gm.finish()
    gm.do("repeat", roll=gm.play(who=at.ada, code="2D+2", dn=8, total=9))
    gm.finish()
    gm.label(who=at.ben, skill="str", dn=20)
    gm.press(gm.throw(2, wild=3), ":")
    gm.finish()
    gm.play(3, 3, 3, wild=4, code="8D", dn=30)
    gm.play(3, wild=4, who=at.ada, skill="con", targets=[at.guard], kind="opposed")
    gm.play(who=at.ada, kind="grapple", targets=[at.guard])
    gm.play(6, 6, wild=5, who=at.ada, kind="mental_attack", skill="intimidation", targets=[at.guard])
    gm.play(who=at.ada, kind="luck", dn=1)
    gm.play(2, wild=5, kind="d66")
    gm.play(kind="amount", code="2d + 3")
    gm.play(kind="table", topic="build")
    gm.do("scene", rules={"flux_effects": True, "wild_hp": {"bank": 3}, "tables": {"flak_dice": 5}})
    gm.label(who=at.ada, skill="str", dn=5)
    gm.choose(gm.throw(5, wild=1), "flux_skill_down")
    gm.finish()


def corrections(gm):
    at = cast(gm, "Corrections")
    first, second = (
        gm.play(5, 4, wild=3, who=at.ada, skill="dex"),
        gm.play(2, 2, wild=4, who=at.ben, skill="dex"),
    )
    gm.do("oppose", roll=second, versus=first)
    gm.do("correct", roll=first, die=0, face=1)
    gm.do("correct", roll=second, die=1, wild=True)
    gm.do("add_die", roll=second, face=2, wild=False, x=10, y=20)
    gm.do("correct", roll=second, die=0, counted=False)
    first, second = gm.throw(3, wild=4), gm.throw(3, 3)
    gm.do("move", roll=second, to=first)
    gm.do("move", roll=first, throw=1)
    gm.do("discard", roll=first)
    parked = gm.label(who=at.guard, kind="soak", dn=12)
    gm.throw(3)
    gm.label(who=at.ada, skill="str", dn=5)
    gm.do("expect", roll=parked)
    gm.do("throw", faces=[3], wild=3, roll=parked)
    gm.finish()
    attack = gm.label(who=at.ada, targets=[at.ben], range="point_blank")
    gm.throw(5, 4, 3, wild=3)
    damage = gm.throw(2, 2, 2, wild=2)
    gm.do("correct", roll=attack, die=0, face=1)
    gm.do("confirm", roll=damage)
    gm.finish()
    entry = gm.do("adjust", counter="hero_points", by=2, sheet=at.ada)["entry"]
    gm.do("edit", sheet=at.ada, set={"codes": {"gambling": None}, "side": "Crew"})
    gm.do("undo", entry=entry)
    gm.do("remove", sheet=at.guard)
    gm.do("undo")
    gm.do("redo")
    gm.do("scene", name="Mistakes", paused=True, round=2, surge=3, gap=40)
    gm.do("calm", sheet=at.ada)
    gm.do("scene", paused=False, gap=None)
    gm.add(EVERY_FIELD)
    gm.add({"name": "Airship", "kind": "vehicle", "vehicle": WRECK, "operator": at.ada})


def attacks(gm):
    at = cast(gm, "Attacks")
    gm.play(4, 4, 3, wild=3, who=at.ada, targets=[at.guard], range="point_blank", kind="attack")
    gm.play(6, wild=5, who=at.guard, targets=[at.ada], range="point_blank", bonus=5, tags=["aimed"])
    gm.play(2, wild=4, who=at.guard, targets=[at.ada, at.ben], weapon="fragmentation_grenade", range="medium")
    gm.play(who=at.ada, targets=[at.guard], weapon="submachine_gun", tags=["spray"])
    gm.play(
        who=at.ada,
        targets=[at.guard, at.ben],
        weapon="submachine_gun",
        range="short",
        tags=["sweep"],
        total=17,
    )
    gm.play(5, wild=5, who=at.ada, targets=[at.guard], weapon="fist", tags=["disarm"])
    gm.play(6, 6, 6, wild=5, kind="damage", code="4D", targets=[at.ada])
    gm.play(kind="soak", topic="wood", dn=20)
    gm.do("edit", sheet=at.guard, set={"injury": "incapacitated"})
    gm.play(who=at.ada, kind="healing", skill="medical", targets=[at.guard], total=16)
    for topic, amount in (("gunfire", None), ("fall", 15), ("icy_water", None), ("spot_mine", None)):
        gm.play(who=at.ada, kind="hazard", topic=topic, amount=amount)
    gm.do("advance", to="next_round")
    gm.finish()
    gm.play(who=at.ada, targets=[at.guard], weapon="flamethrower", range="short", total=20)
    gm.do("advance", to="next_round")
    gm.finish()
    gm.do("advance", to="end_of_fight")


def chases(gm):
    at = cast(gm, "Chases")
    car, lorry = vehicles(gm, at)
    gm.play(kind="pursuit", who=car, targets=[lorry], amount=100)
    gm.play(who=at.ada, targets=[lorry], range="short", total=18)
    gm.play(4, wild=4, kind="soak", who=car, dn=20, tags=["vehicle_scale"])
    gm.do("edit", sheet=car, set={"vehicle": {"spd_lost": 1}})
    gm.play(kind="repair", who=at.ada, targets=[car], topic="spd", total=21)
    gm.play(kind="ram", who=car, targets=[lorry], amount=60, total=20)


def flux(gm):
    at = cast(gm, "Flux")
    gm.do("adjust", counter="surge", by=3)
    gm.play(6, 6, 6, wild=5, kind="flux", who=at.ben, topic="harden")
    gm.play(who=at.ben, topic="terrify", targets=[at.guard], tags=["corrupt"])
    gm.press(gm.label(who=at.ben, topic="steer_surge"), "instead")
    gm.finish()
    gm.play(who=at.ben, topic="two_wild_dice", total=21)
    gm.label(who=at.ben, skill="dex", dn=10)
    gm.throw(3, wild=[2, 6])
    gm.finish()
    gm.do("edit", sheet=at.ben, set={"corruption": 6})
    gm.do("advance", to="next_session")
    gm.finish()


def carbon(gm):
    gm.do("switch", game="carbon", name="Next week")
    kit = gm.add({"name": "Kit", "talents": {"Knives": 2}, "catalysts": ["dagger", "healing_touch"]})
    lu, thug = gm.add(EVERY_CARBON_FIELD), gm.add({"name": "Thug", "kind": "npc", "life": 7, "seen": True})
    gm.throw(4, wild=2)
    gm.play(5, wild=3, kind="action", who=kit, targets=[thug, lu], tags=["Knives"], points=3)
    gm.play(5, wild=4, who=kit, targets=[lu], weapon="healing_touch", extra=1, bonus=1)
    gm.play(2, wild=6, who=lu, dn=4, tags=["Wit", "Tired"], title="A bluff")
    gm.play(4, 2, who=lu, targets=[thug], weapon="Sling")
    gm.do("adjust", counter="life", by=20, sheet=thug)
    gm.do("scene", rules={"secret_floor": True, "dice_mode": "sequence"})
    gm.play(who=kit, dn=5)
    gm.do("advance", to="next_round")
    gm.do("label", roll=gm.peek()["next"]["id"], set={"kind": "initiative", "tags": ["Knives"]})
    for face in (3, 5, 1):
        gm.throw(face)


def fight(gm):
    """Stops with much unfinished. Gives the ids by which play can go on."""
    at = cast(gm, "The night train")
    at.player, at.spy = gm.invite(at.ada), gm.add({"name": "Spy", "kind": "npc", "codes": ATTRIBUTES})
    gm.do("advance", to="next_round")
    gm.finish()
    at.gift = gm.do("adjust", counter="hero_points", by=1, sheet=at.ben)["entry"]
    at.secret = gm.label(secrecy="all", who=at.spy, targets=[at.ben], weapon="knife", total=14)
    gm.finish()
    at.hidden = gm.play(3, 4, wild=6, secrecy="dn", who=at.ada, skill="dex", dn=10)
    at.released = gm.play(3, 3, wild=3, secrecy="all", who=at.guard, kind="soak", dn=10)
    gm.do("reveal", roll=at.released, effects_only=True)
    gm.do("reveal", roll=gm.play(secrecy="all", who=at.spy, skill="per", dn=5))
    at.choice = gm.label(who=at.ada, skill="per", dn=5)
    gm.throw(3, 4, wild=1)
    gm.label(who=at.guard, targets=[at.ada, at.ben], weapon="fragmentation_grenade", range="short", total=30)
    gm.throw(2, 2, 2, 2, wild=2)
    gm.label(who=at.ada, topic="fall", amount=7)
    gm.throw(2)
    gm.label(who=at.ben, topic="barrier")
    gm.throw(wild=5)
    at.handful = gm.label(code="8D", dn=25)
    gm.throw(3, 3, 3, wild=4)
    at.explosion = gm.label(who=at.ada, skill="dex", dn=20)
    gm.do("throw", faces=[3, 4], wild=6, key="the six")
    gm.choose(at.explosion, "explode", token=at.player)
    gm.throw(wild=6)
    return at


def every_topic(kind):
    def scene(gm):
        at = cast(gm, kind)
        car, _ = vehicles(gm, at)
        who, target = (at.ben, car if kind == "repair" else at.guard)
        first = gm.do("label", set={"kind": kind, "who": who})["roll"]
        offered = {each["field"]: [pick["value"] for pick in each["options"]] for each in first["pickers"]}
        gm.do("discard", roll=first["id"])
        for topic in offered.get("topic", ()):
            gm.do("edit", sheet=at.ben, set={"corruption": 4, "powers": None})
            if kind == "healing":
                gm.do("edit", sheet=target, set={"injury": "wounded", "trauma": "shaken"})
            gm.play(kind=kind, topic=topic, who=who, targets=[target], **{"soak": {"dn": 15}}.get(kind, {}))
        for tag in offered.get("tags", ()):
            gm.do("discard", roll=gm.label(kind=kind, who=at.ada, targets=[target], tags=[tag]))

    return scene


def ready_made(gm):
    gm.send("GET", "/rulebook")
    for game in ("carbon-grey", "carbon"):
        gm.do("switch", game=game)
        book = gm.send("GET", "/rulebook")
        for field in sorted({"weapons", "modifiers", "armour", "catalysts"} & book["lists"].keys()):
            names = [each["value"] for each in book["lists"][field]]
            for start in range(0, len(names), 20):
                gm.add({"name": f"{field} {start}", field: names[start : start + 20]})
        for setting in book["settings"]:
            for value in [each["value"] for each in setting["choices"]] or [setting["default"]]:
                for name in reversed(setting["path"]):
                    value = {name: value}
                gm.do("scene", rules=value)


def files_and_seats(gm):
    at = cast(gm, "Files")
    for game, fields in (("carbon-grey", EVERY_FIELD), ("carbon", EVERY_CARBON_FIELD)):
        gm.do("switch", game=game)
        file = gm.send("GET", f"/sheets/{gm.add(fields)}/export")
        copy = gm.send("POST", "/sheets/import", file | {"name": "Twin"}, key=game)["sheet"]
        gm.send("POST", f"/sheets/import?over={copy}", file | {"name": "Copy"})
        gm.look()
    gm.do("switch", campaign=2)
    player = gm.invite(at.ada)
    gm.do("label", set={"who": at.ada, "skill": "dex"}, token=player)
    gm.do("adjust", counter="hero_points", by=-1, sheet=at.ada, token=player)
    gm.do("undo", token=player, refused=True)
    gm.send("DELETE", "/seat", token=player)
    second = gm.send("POST", "/seat", {"code": gm.send("POST", "/recovery")["recovery"]}, token=None)
    gm.send("DELETE", f"/seats/{gm.send('GET', '/view', token=second['token'])['seat']['id']}")
    gm.send(
        "PUT",
        "/bridges/discord",
        {"on": False, "url": "http://127.0.0.1:1/api/webhooks/1/a", "photos": False},
    )
    broker = {"host": "127.0.0.1", "port": 1, "tls": True, "user": "me", "password": "pw", "name": "Den"}
    gm.send("PUT", "/bridges/mqtt", broker | {"on": False, "discovery": False})
    for bridge in ("discord", "mqtt"):
        gm.send("POST", f"/bridges/{bridge}/test", refused=True)
        gm.send("DELETE", f"/bridges/{bridge}")
    gm.send("POST", "/camera", {"do": "forget_setup"})
    gm.send("POST", "/fairness/test", {"afresh": True}, refused=True)
    gm.send("DELETE", "/fairness/test")
    gm.send("GET", "/camera/picture", refused=True)
    gm.send("GET", "/backup")


def generated_dice(gm):
    gm.do("generate", roll=gm.label(code="3D"))
    gm.do("generate", dice=2)


def a_photo(gm):
    gm.send("POST", f"/photos?roll={gm.label(dn=5)}", file="throw.jpg")


STORED = (checks, corrections, attacks, chases, flux, carbon)
SCRIPT = {
    **{
        each.__name__: each for each in (*STORED, fight, ready_made, files_and_seats, generated_dice, a_photo)
    },
    **{
        f"every_{kind}": every_topic(kind)
        for kind in ("attack", "soak", "healing", "hazard", "flux", "repair", "table")
    },
}
