#!/bin/bash
# Runs a command as root in namespaces of its own, where arm64 programs start under qemu-user.
# The qemu handler, the mounts and the processes all vanish with it. Needs Linux 6.7 or later.
set -euo pipefail

if [[ ${1:-} == --inside ]]; then
    shift
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    "$@"
    exit
fi

if [[ $EUID != 0 || ! -f /usr/lib/binfmt.d/qemu-aarch64.conf ]]; then
    echo "Run this as root, after: apt install qemu-user-static mmdebstrap" >&2
    exit 1
fi

# dpkg and useradd need every user id, and only a process outside the namespace may map them.
unshare --user sh -c 'until grep -q . /proc/self/uid_map; do sleep 0.1; done; exec "$@"' sh \
    unshare --mount --pid --fork --kill-child --mount-proc "$0" --inside "$@" &
inside=$!
trap 'kill -KILL "$inside"' INT TERM
while [[ /proc/$inside/ns/user -ef /proc/$$/ns/user ]]; do sleep 0.1; done
echo "0 0 65536" >"/proc/$inside/gid_map"
echo "0 0 65536" >"/proc/$inside/uid_map"
wait "$inside"
