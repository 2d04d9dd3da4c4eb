#!/bin/bash
# Rehearses a Pi's life with the committed tree, in a fresh arm64 root: install, play, upgrade, uninstall.
# Run it through `make -C hardware arm64`. Arguments: a work folder, and bookworm or trixie.
# The work folder keeps the bare system and all downloads for the next time.
set -euo pipefail

work=$(realpath "$1")
suite=$2
root=$work/$suite

if [[ ! -f $root.tar ]]; then
    mmdebstrap --mode=root --variant=apt --architectures=arm64 --skip=check/qemu --format=tar \
        --include=ca-certificates,python3,systemd --dpkgopt=force-unsafe-io "$suite" "$root.unfinished.tar"
    mv "$root.unfinished.tar" "$root.tar"
fi

rm -rf --one-file-system "$root"
mkdir -p "$root"/{home/pi/wild-tray,root/.cache/pip} "$work"/downloads/{apt,pip}
tar -xf "$root.tar" -C "$root" --exclude='./dev/*'
git -C "$(dirname "$0")/../.." archive HEAD | tar -xC "$root/home/pi/wild-tray"
cp -r "$work/throws" "$root/tmp"
mount --bind "$work/downloads/apt" "$root/var/cache/apt/archives"
mount --bind "$work/downloads/pip" "$root/root/.cache/pip"
mount -t proc proc "$root/proc"
for device in null zero random urandom; do
    touch "$root/dev/$device"
    mount --bind "/dev/$device" "$root/dev/$device"
done
# The root reaches the package archives as this machine does.
cp -L /etc/hosts /etc/resolv.conf "$root/etc"
cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/host-certificates.crt"

env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 PIP_CERT=/etc/ssl/host-certificates.crt \
    chroot "$root" /home/pi/wild-tray/hardware/arm64/inside.sh
