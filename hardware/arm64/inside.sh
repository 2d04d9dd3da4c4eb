#!/bin/bash
# The rehearsal itself, inside the arm64 root. Any step that goes wrong ends it.
set -euo pipefail
shopt -s extglob

cd /home/pi/wild-tray
python=/opt/wild-tray/venv/bin/python
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
act() { printf '\n#### %s (at %s s)\n' "$1" "$SECONDS"; }

act "First install"
hardware/install.sh
first_venv=$(readlink /opt/wild-tray/venv)
systemd-analyze verify --recursive-errors=no /etc/systemd/system/wild-tray.service
[[ $(systemctl is-enabled wild-tray) == enabled ]]

act "A roll, as the service's user"
cat >/etc/wild-tray/config.toml <<EOF
camera.source = "none"
lights.result_seconds = 0
server = { host = "127.0.0.1", port = $port }
EOF
python3 hardware/arm64/play.py "$port" throw

act "Second install, which must keep the roll and the settings"
hardware/install.sh
[[ ! -e $first_venv ]]
python3 hardware/arm64/play.py "$port" recall
[[ -z $(find /var/lib/wild-tray ! -user wild-tray) ]]

act "The venv uses the system's numpy"
"$python" -c 'import cv2, numpy, platform
print(platform.machine(), "numpy", numpy.__version__, "OpenCV", cv2.__version__)
assert numpy.__file__.startswith("/usr/lib/python3/dist-packages/"), numpy.__file__'

act "The installed tray read"
tray read /tmp/throws/!(*.json) --json | python3 hardware/arm64/compare.py

act "The doctor, who must miss the Pi's camera and nothing else"
{ tray doctor --camera pi --report /tmp/fault.zip || true; } | tee /tmp/findings
[[ $(grep ^FAULT /tmp/findings) == "FAULT  Camera    picamera2 cannot be loaded"* ]]
[[ $(grep -c ^FAULT /tmp/findings) == 1 ]]
grep -q '^ok     Storage   /var/lib/wild-tray ' /tmp/findings
python3 -m zipfile --list /tmp/fault.zip

act "A backup into a folder that the service's user cannot enter"
cd /root
tray backup - >game.zip
python3 -m zipfile --list game.zip

act "Uninstall"
game=$(find /var/lib/wild-tray /etc/wild-tray -type f -exec sha256sum {} +)
/opt/wild-tray/uninstall.sh
sha256sum --check --quiet <<<"$game"
[[ ! -e /opt/wild-tray && ! -e /usr/local/bin/tray && -z $(find /etc/systemd -name 'wild-tray*') ]]

act "The rehearsal passed"
