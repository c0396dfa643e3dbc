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

# take SECONDS WHAT ARGUMENT...: flock, which says what it waits for once that has taken so long.
take() {
    seconds=$1 what=$2
    shift 2
    flock -w "$seconds" "$@" && return
    echo "wavemill: waiting for another run to free $what" >&2
    flock "$@" || exit 73
}

case $name in
compile | cpu)
    open_lock 7 gate
    open_lock 8 processors
    # Whoever waits holds the gate, so a stream of compiles cannot starve a measurement.
    take 5 "the processors" 7
    if [ "$name" = cpu ]; then mode=-x; else mode=-s; fi
    take 5 "the processors" "$mode" 8
    exec 7<&-
    ;;
*)
    open_lock 8 "device-$name"
    take 0 "the device $name" 8
    ;;
esac
exec "$@"
