#!/bin/sh
# in-sid.sh COMMAND...: runs a command in this folder under Debian sid, with ROCm 7 from experimental.
# The first run installs that system in the folder SID; the host's own packages stay as they are.
set -eu
root=${SID:-${XDG_CACHE_HOME:-$HOME/.cache}/wavemill/sid}
# Make leaves a leading ~ as it is.
case $root in "~"/*) root=$HOME${root#"~"} ;; esac
packages=libamd-smi-dev,make,m4,lua5.4,lua-busted,gcc,g++,libc6-dev,git
for rocm in hipcc libamdhip64-dev librocprim-dev libamd-comgr-dev libamd-comgr3 libhsa-runtime-dev libhsa-runtime64-1; do
    packages=$packages,$rocm/experimental
done

stop() {
    echo "wavemill: $*" >&2
    exit 1
}

for tool in mmdebstrap bwrap; do
    command -v $tool >/dev/null || stop "$tool is missing: apt install mmdebstrap bubblewrap"
done
if [ ! -e "$root/wavemill-sid" ]; then
    root=$(realpath -m "$root")
    [ -z "$(ls -A "$root" 2>/dev/null)" ] || stop "$root was not made by wavemill, and is left as it is; choose another SID="
    mkdir -p "$(dirname "$root")"
    scratch=$(mktemp -d "$root.part-XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM
    # The new system's apt reaches the archive as the host's does.
    apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' >"$scratch/apt.conf" || true
    # shellcheck disable=SC2016 # the hook's shell expands $1
    mmdebstrap --variant=apt --aptopt="$scratch/apt.conf" --include="$packages" --format=tar \
        --setup-hook='sed -i "p; s/ sid / experimental /" "$1/etc/apt/sources.list"' sid - >"$scratch/sid.tar"
    mkdir "$scratch/root" "$scratch/root/wavemill-sid"
    tar -xf "$scratch/sid.tar" -C "$scratch/root" --no-same-owner --exclude='./dev/*'
    echo "$packages" >"$scratch/root/wavemill-sid/packages"
    mv -T "$scratch/root" "$root"
    rm -r "$scratch"
fi
[ "$(cat "$root/wavemill-sid/packages" 2>/dev/null)" = "$packages" ] ||
    stop "$root has an earlier version's packages; delete it, or choose another SID="
exec bwrap --ro-bind "$root" / --dev /dev --proc /proc --tmpfs /tmp --ro-bind . /wavemill-sid --chdir /wavemill-sid \
    --clearenv --setenv PATH /usr/bin --setenv HOME /tmp --die-with-parent "$@"
