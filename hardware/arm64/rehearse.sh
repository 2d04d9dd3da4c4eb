#!/bin/bash
# Rehearses a Pi's life in an arm64 Bookworm root: install, play, upgrade, uninstall.
# Run it through `make -C hardware arm64`. Arguments: a work folder, and a picture with its .json of faces.
set -euo pipefail

work=$(realpath "$1")
root=$work/root
project=$(realpath "$(dirname "$0")/../..")

if [[ ! -f $work/bookworm.tar ]]; then
    mmdebstrap --mode=root --variant=apt --architectures=arm64 --skip=check/qemu --format=tar \
        --include=ca-certificates,python3,systemd --dpkgopt=force-unsafe-io bookworm "$work/unfinished.tar"
    mv "$work/unfinished.tar" "$work/bookworm.tar"
fi

rm -rf --one-file-system "$root"
mkdir -p "$root/home/pi/wild-tray"
tar -xf "$work/bookworm.tar" -C "$root" --exclude='./dev/*'
cp -r "$project"/{pyproject.toml,README.md,LICENSE,hardware,tray,vision_models,web} "$root/home/pi/wild-tray"
cp "$work"/throw.{png,json} "$root/tmp"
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
