"""A browser without a socket."""

from tests.server.wire import API


class Device:
    """A browser with a cookie jar, on Flask's test client."""

    def __init__(self, tray, token=None):
        self.client = tray.app.test_client()
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, body=None, headers=None, **more):
        more = more if body is None else {"json": body, **more}
        return self.client.open(API + path, method=method, headers=self.headers | (headers or {}), **more)

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def delete(self, path):
        return self.send("DELETE", path)

    def do(self, do, **fields):
        reply = self.post("/commands", {"do": do, **fields})
        assert reply.status_code == 200, reply.json
        return reply.json

    def throw(self, *faces, wild=None):
        reply = self.post("/throws", {"faces": faces, "wild": wild})
        assert reply.status_code == 201, reply.json
        return reply.json

    @property
    def view(self):
        return self.get("/view").json
