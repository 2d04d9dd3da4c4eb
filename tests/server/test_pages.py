import gzip
import re

import pytest

from tray.app.wiring import BRIDGES
from tray.server.app import all_routes
from tray.server.pages import page_files


def test_every_file_is_served_under_the_policy(tray):
    client = tray.app.test_client()
    assert {"/", "/tv", "/overlay"} <= page_files().keys()
    for path, file in page_files().items():
        reply = client.get(path)
        assert reply.data == file.read_bytes(), path
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        assert "unsafe" not in reply.headers["Content-Security-Policy"]
        assert reply.mimetype == "text/javascript" or file.suffix != ".js"


def test_the_page_is_compressed_and_revalidated(tray):
    client = tray.app.test_client()
    packed = client.get("/", headers={"Accept-Encoding": "gzip, deflate"})
    assert gzip.decompress(packed.data) == client.get("/").data
    assert packed.cache_control.no_cache
    assert client.get("/", headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/__init__.py", "/../pyproject.toml", "/%2e%2e/pyproject.toml", "/vendor"])
def test_nothing_else_is_served(tray, path):
    reply = tray.app.test_client().get("/", environ_overrides={"PATH_INFO": path})
    assert reply.status_code == 404


def test_the_openapi_document_is_whole(stranger):
    reply = stranger.get("/openapi.json")
    document = reply.json
    assert (
        set(re.findall(r'"#/components/schemas/([^"]+)"', reply.text))
        <= document["components"]["schemas"].keys()
    )
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    assert len({operation["operationId"] for operation in operations}) == len(all_routes(BRIDGES))
    assert all(operation["summary"] for operation in operations)
    assert "Landed" not in document["components"]["schemas"]


def test_the_manual_lists_exactly_the_routes(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/api.md").read_text()
    listed = set(re.findall(r"^\| `(GET|POST|PUT|DELETE) ([^`?]+)", manual, re.MULTILINE))
    assert listed == {(route.method, route.path) for route in all_routes(BRIDGES)} | {
        ("GET", "/openapi.json")
    }
