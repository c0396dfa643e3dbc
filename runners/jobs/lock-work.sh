#!/bin/sh
# Runs a command while holding the lock of $WORK, so that two runs never share a folder.
set -eu
case ${WORK:=.} in
/*) work=$WORK ;;
*) work=${WAVEMILL_CWD:-.}/$WORK ;;
esac
mkdir -p "$work/build"
exec 9>>"$work/build/lock"
if ! flock -n 9; then
    echo "wavemill: waiting for another run in $WORK to end" >&2
    flock 9
fi
exec "$@"
