#!/bin/sh
# Runs a command under one of the host's locks, which hold across checkouts and users.
#
#   lock-host.sh compile COMMAND...   shares the processors with other compiles
#   lock-host.sh cpu COMMAND...       has the processors alone
#   lock-host.sh UUID COMMAND...      has that GPU alone
set -eu
locks=${WAVEMILL_LOCKS:-/tmp/wavemill-locks}
name=$1
shift

make_lock() {
    [ -e "$locks/$1" ] || (umask 0 && mkdir -p "$locks" && : >>"$locks/$1") || exit 73
}

case $name in
compile | cpu)
    make_lock gate
    make_lock processors
    exec 7<"$locks/gate" 8<"$locks/processors"
    # Whoever waits holds the gate, so a stream of compiles cannot starve a measurement.
    flock 7
    if [ "$name" = cpu ]; then flock 8; else flock -s 8; fi
    exec 7<&-
    ;;
*)
    make_lock "device-$name"
    exec 8<"$locks/device-$name"
    if ! flock -n 8; then
        echo "wavemill: waiting for another run to free the device $name" >&2
        flock 8
    fi
    ;;
esac
exec "$@"
