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

# open_lock DESCRIPTOR NAME. NFS grants an exclusive lock only on a file that is open for writing, and a
# shared one only if it is open for reading. Elsewhere reading is enough, and may be all that another
# user's file allows.
open_lock() {
    file=$locks/$2
    [ -e "$file" ] || (umask 0 && mkdir -p "$locks" && : >>"$file") || exit 73
    if (: <>"$file") 2>/dev/null; then eval "exec $1<>\"\$file\""; else eval "exec $1<\"\$file\""; fi
}

case $name in
compile | cpu)
    open_lock 7 gate
    open_lock 8 processors
    # Whoever waits holds the gate, so a stream of compiles cannot starve a measurement.
    flock 7 || exit 73
    if [ "$name" = cpu ]; then flock 8; else flock -s 8; fi || exit 73
    exec 7<&-
    ;;
*)
    open_lock 8 "device-$name"
    if ! flock -n 8; then
        echo "wavemill: waiting for another run to free the device $name" >&2
        flock 8 || exit 73
    fi
    ;;
esac
exec "$@"
