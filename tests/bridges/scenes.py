"""Play that both bridges must take alike."""


def changes_to_old_rolls(old, hidden):
    """`hidden` is the latest roll, and its DN is secret."""
    return (
        {"do": "undo"},
        {"do": "redo"},
        {"do": "label", "roll": old, "set": {"dn": 5}},
        {"do": "correct", "roll": old, "die": 0, "face": 4},
        {"do": "reveal", "roll": hidden},
    )


def thrown_beside_a_call(tray, gm):
    """The ids of an unlabelled Advantage, and of the initiative that is then called for."""
    thrown = gm.throw(3, wild=6)["id"]
    tray.table.catch_up()
    tray.bridges.catch_up(0.5)
    gm.do("advance", to="next_round")
    return thrown, gm.view["next"]["id"]
