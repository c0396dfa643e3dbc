#!/bin/sh
# in-sid.sh COMMAND...: runs a command in this folder under Debian sid, whose HIP knows recent cards.
# The first run installs that system in the folder SID; the host's own packages stay as they are.
set -eu
root=${SID:-${XDG_CACHE_HOME:-$HOME/.cache}/wavemill/sid}
# Make leaves a leading ~ as it is.
case $root in "~"/*) root=$HOME${root#"~"} ;; esac
packages=hipcc,libamdhip64-dev,librocprim-dev,librocm-smi-dev,make,m4,lua5.4,lua-busted,gcc,g++,libc6-dev,git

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
    mmdebstrap --variant=apt --aptopt="$scratch/apt.conf" --include=$packages --format=tar sid - >"$scratch/sid.tar"
    mkdir "$scratch/root" "$scratch/root/wavemill-sid"
    tar -xf "$scratch/sid.tar" -C "$scratch/root" --no-same-owner --exclude='./dev/*'
    mv -T "$scratch/root" "$root"
    rm -r "$scratch"
fi
exec bwrap --ro-bind "$root" / --dev /dev --proc /proc --tmpfs /tmp --ro-bind . /wavemill-sid --chdir /wavemill-sid \
    --clearenv --setenv PATH /usr/bin --setenv HOME /tmp --die-with-parent "$@"
