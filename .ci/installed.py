"""Checks the `tray` command that is installed beside this Python. Run by wheel-check."""

import importlib
import json
import pkgutil
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

import tray

TRAY = Path(sys.executable).with_name("tray")


def check_modules() -> None:
    assert Path(tray.__file__).is_relative_to(sys.prefix)
    names = [module.name for module in pkgutil.walk_packages(tray.__path__, "tray.")]
    assert not any("training" in name for name in names)
    for name in names:
        if not name.endswith("__main__"):
            importlib.import_module(name)


def check_read() -> None:
    line = json.loads(subprocess.check_output([TRAY, "read", "throw.jpg", "--json"]))
    assert line["sure"], line
    assert sorted(die["colour"] for die in line["dice"]) == ["red"] + ["white"] * 5, line


def check_demo() -> None:
    with subprocess.Popen([TRAY, "demo", "--port", "0"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://[\d.:]+", line)))
            for path in re.findall(r'(?:src|href)="/?([\w/.-]+)"', urlopen(url).read().decode()):
                assert urlopen(f"{url}/{path}").read(), path
            deadline = time.monotonic() + 60
            while not json.load(urlopen(f"{url}/api/v1/rolls"))["rolls"]:
                assert time.monotonic() < deadline, "the demo shows no roll"
                time.sleep(0.5)
        finally:
            demo.terminate()
    assert demo.returncode == 0


check_modules()
check_read()
check_demo()
print("The installed tray reads a picture and plays its demo.")
