#!/bin/sh
# packages.sh NAME...: installs those of these Debian or Ubuntu packages that are missing.
set -eu
if ! command -v dpkg-query >/dev/null; then
    echo "wavemill: this is not Debian or Ubuntu; 'sh setup/doctor.sh' lists what is needed" >&2
    exit 1
fi
for name; do
    shift
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] || set -- "$@" "$name"
done
[ $# -gt 0 ] || exit 0

if [ "$(id -u)" -eq 0 ]; then
    as_root="env"
elif command -v sudo >/dev/null; then
    as_root="sudo env"
else
    echo "wavemill: installing $* needs root. Without it: conda env create -f environment.yml" >&2
    exit 1
fi
echo "wavemill: installing $*" >&2
$as_root apt-get update -qq || echo "wavemill: going on with the package lists at hand" >&2
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
