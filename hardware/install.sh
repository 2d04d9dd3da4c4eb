#!/bin/bash
# Installs or upgrades Wild Tray on 64-bit Raspberry Pi OS, Bookworm or Trixie:
#     sudo hardware/install.sh
# The game in /var/lib/wild-tray and the settings in /etc/wild-tray are always kept.
set -Eeuo pipefail
umask 022

here=$(dirname "$(realpath "$0")")
prefix=/opt/wild-tray
pi_packages=(python3-picamera2 python3-gpiozero python3-lgpio)
missing=()

step() { printf '\n== %s\n' "$1"; }
fail() {
    echo "Error: $1" >&2
    exit 1
}
has_booted_systemd() { [[ -d /run/systemd/system ]]; }

check_machine() {
    [[ $(dpkg --print-architecture 2>/dev/null) == arm64 ]] ||
        fail "this needs 64-bit Raspberry Pi OS. On another computer, use 'pip install .' instead."
    grep -Eqx 'VERSION_CODENAME=(bookworm|trixie)' /etc/os-release ||
        fail "this needs Raspberry Pi OS Bookworm or Trixie. Write one with Raspberry Pi Imager."
    [[ $EUID == 0 ]] || fail "this needs root. Run: sudo $0"
    [[ -f $here/../pyproject.toml ]] || fail "this needs the whole Wild Tray folder, not only hardware/."
}

install_packages() {
    step "Installing system packages"
    local package packages=(passwd python3-venv python3-numpy)
    apt-get update -q
    for package in "${pi_packages[@]}"; do
        if apt-cache show "$package" >/dev/null 2>&1; then
            packages+=("$package")
        else
            missing+=("$package")
        fi
    done
    # A new Pi often runs apt by itself for its first minutes.
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

build_venv() {
    step "Installing Wild Tray"
    # pip builds in the source folder, and would leave root's files in yours.
    cp -r "$here"/../{pyproject.toml,README.md,LICENSE,tray,vision_models,web} "$scratch"
    # Newer OpenCV wheels would bring numpy 2, and picamera2 on Bookworm cannot load with that.
    /usr/bin/python3 -Ic 'import numpy; print(f"numpy=={numpy.__version__}")' >"$scratch/constraints.txt"
    # pip would find this limit by itself, but only by downloading every newer wheel.
    if grep -q '==1\.' "$scratch/constraints.txt"; then echo 'opencv-python-headless<4.12' >>"$scratch/constraints.txt"; fi
    /usr/bin/python3 -m venv --system-site-packages "$unfinished"
    "$unfinished/bin/pip" install --prefer-binary --constraint "$scratch/constraints.txt" "${scratch}[mqtt]"
    "$unfinished/bin/python" -Ic 'import tray.cli.serve, tray.vision.reader as r; r.Reader()' ||
        fail "this version of Wild Tray does not load, so it was not installed. Please report the error above."
}

add_user() {
    step "Setting up the service"
    groupadd --system --force gpio
    id wild-tray >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir /var/lib/wild-tray --shell /usr/sbin/nologin wild-tray
    usermod --append --groups video,gpio wild-tray
    install -d -o wild-tray -g wild-tray -m 750 /var/lib/wild-tray
    [[ -e /etc/wild-tray/config.toml ]] || install -Dm 644 "$here/service/config.toml" /etc/wild-tray/config.toml
}

switch_over() {
    local new=$unfinished old
    # The tray is switched off at the wall: the new files must be on the card before they are in use.
    sync -f "$new"
    if has_booted_systemd && systemctl is-active --quiet wild-tray; then systemctl stop wild-tray; fi
    ln -sfn "$new" "$prefix/venv"
    unfinished=
    install -Dm 755 "$here/service/tray" /usr/local/bin/tray
    install -Dm 755 "$here/uninstall.sh" "$prefix/uninstall.sh"
    install -Dm 644 "$here/service/wild-tray.service" /etc/systemd/system/wild-tray.service
    systemctl enable wild-tray
    for old in "$prefix"/venv.*; do
        [[ $old == "$new" ]] || rm -rf "$old"
    done
    sync -f "$new"
}

start() {
    if ! has_booted_systemd; then
        echo "systemd is not running here, so the tray will start at the next boot."
        return
    fi
    systemctl daemon-reload
    if ! systemctl restart wild-tray; then
        journalctl --unit wild-tray --lines 15 --no-pager --output cat >&2
        fail "the tray is installed but did not start. The reason is above; 'sudo tray doctor' may say more."
    fi
}

[[ $# == 0 ]] || {
    echo "Usage: sudo $0" >&2
    exit 2
}
check_machine
trap 'fail "the step above failed. Check the internet connection and the free space, then run this again."' ERR
install_packages

# The new version is built beside the old, which plays on if anything goes wrong.
install -d "$prefix"
scratch=$(mktemp -d)
unfinished=$(mktemp -d "$prefix/venv.XXXXXX")
trap 'rm -rf "$scratch" ${unfinished:+"$unfinished"}' EXIT
chmod 755 "$unfinished"
build_venv
add_user
switch_over
start

step "Wild Tray is installed"
if ((${#missing[@]})); then
    echo "Warning: apt has no ${missing[*]}, which come with Raspberry Pi OS."
    echo "Without them there is no Pi camera and no LED. A USB webcam and typed throws still work."
fi
echo "To check the camera and the LEDs: sudo tray doctor"
trap - ERR
/usr/local/bin/tray address
