#!/bin/bash
# Removes Wild Tray's program and service, and keeps the game and the settings:
#     sudo /opt/wild-tray/uninstall.sh
set -euo pipefail

if [[ $# != 0 || $EUID != 0 ]]; then
    echo "Usage: sudo $0" >&2
    exit 2
fi

unit=/etc/systemd/system/wild-tray.service
if [[ -f $unit ]]; then
    if [[ -d /run/systemd/system ]]; then systemctl stop wild-tray; fi
    systemctl disable wild-tray
    rm -f "$unit" /usr/local/bin/tray
    if [[ -d /run/systemd/system ]]; then systemctl daemon-reload; fi
fi
rm -rf /opt/wild-tray

echo "Wild Tray is removed. The game stays in /var/lib/wild-tray and the settings in /etc/wild-tray,"
echo "with the user wild-tray, who owns the game. Installing again carries on from there."
