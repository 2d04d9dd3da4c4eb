"""A GM who plays over HTTP, and keeps each request with its answer."""

import random

from tests.promises.containment import TODAY
from tests.promises.replay import send

_LONGEST_CHAIN = 12


class Recorder:
    """With no `token` it claims the GM's seat. Dice that nobody names are random, from a seed."""

    def __init__(self, url, token=None, day=TODAY):
        self.url, self.token, self.exchanges, self.random = url, token, [], random.Random(0)
        if not token:
            self.seated = self.send("POST", "/seat", {"name": "Tablet"})
            self.token = self.seated["token"]
        self.send("POST", "/clock", {"now": f"{day}T12:00:00+01:00"})

    def send(self, method, path, body=None, *, refused=False, keep=None, **more):
        """`keep` names the only fields of the answer that are worth keeping."""
        given = {"method": method, "path": path, "body": body, "token": self.token, **more}
        request = {name: value for name, value in given.items() if value is not None}
        status, answer = send(self.url, **request)
        assert refused is None or refused == (status >= 400), (request, answer)
        kept = {name: answer[name] for name in keep} if keep else answer
        self.exchanges.append({"request": request, "status": status, "answer": kept})
        return answer

    def peek(self, path="/view"):
        return send(self.url, "GET", path, token=self.token)[1]

    def do(self, do, *, token=None, key=None, refused=False, **fields):
        command = {"do": do, **fields}
        return self.send("POST", "/commands", command, token=token or self.token, key=key, refused=refused)

    def add(self, fields):
        return self.do("edit", set=fields)["sheet"]

    def label(self, **fields):
        return self.do("label", set=fields)["roll"]["id"]

    def throw(self, *faces, wild=None, roll=None):
        return self.send("POST", "/throws", {"faces": faces, "wild": wild, "roll": roll})["id"]

    def choose(self, roll, option, **more):
        self.do(
            "choose", roll=roll, choice=self.peek(f"/rolls/{roll}")["choice"]["id"], option=option, **more
        )

    def press(self, roll, name):
        self.do(
            **next(each["command"] for each in self.peek(f"/rolls/{roll}")["actions"] if name in each["id"])
        )

    def invite(self, sheet):
        code = self.send("POST", "/invitations", {"role": "player", "sheet": sheet})["code"]
        return self.send("POST", "/seat", {"code": code, "name": "Phone"}, token=None)["token"]

    def play(self, *faces, wild=None, **label):
        """Labels a roll, throws it and all that follows from it, and patches everyone up for the next."""
        roll = self.label(**label)
        if faces or wild:
            self.throw(*faces, wild=wild)
        self.finish()
        for each in self.peek()["sheets"]:
            if (each["sheet"]["injury"], each["sheet"]["trauma"]) != ("none", "none"):
                self.do("edit", sheet=each["id"], set=dict.fromkeys(("injury", "trauma", "prone", "fatigue")))
        return roll

    def finish(self):
        for _ in range(_LONGEST_CHAIN):
            view = self.peek()
            choices = [
                each["choice"] for each in view["open"] if each["choice"] and each["choice"]["options"]
            ]
            if choices:
                self.do(**self.random.choice(choices[0]["options"])["command"])
            elif roll := view["next"]:
                wild, *faces = self.random.choices(range(1, 7), k=roll["need"]["dice"] or 3)
                self.throw(*faces, wild=wild, roll=roll["id"])
            else:
                break
        while roll := self.peek()["next"]:
            self.do("discard", roll=roll["id"])
        self.look()

    def look(self):
        self.send("GET", "/view", keep=("campaign", "sheets", "next"))

    def read(self, *tokens):
        """The campaign in play, as the GM, the public and any further seats see it."""
        for token in (self.token, None, *tokens):
            for path in ("/view", "/rolls?limit=1000", "/recap"):
                self.send("GET", path, token=token)

    def read_everything(self, player):
        rolls, sheets = self.peek("/rolls?limit=1000")["rolls"], self.peek()["sheets"]
        paths = ["/health", "/address", "/rulebook", "/fairness", "/bridges", "/history/sessions", "/history"]
        paths += [f"/history?who={sheets[0]['id']}&outcome=success&session=1&offset=1&limit=5"]
        paths += ["/recap?session=1", "/export", "/export?format=json&public=true", "/view?as=public"]
        paths += [f"/sheets/{each['id']}/export" for each in sheets]
        paths += [f"/rolls/{each['id']}" for each in rolls]
        photos = [
            f"/rolls/{each['id']}/photos/0" for each in rolls if any(t["photo"] for t in each["throws"])
        ]
        self.read(player)
        for token in (self.token, player, None):
            for path in paths + photos * (token != player):
                self.send("GET", path, token=token, refused=None)
