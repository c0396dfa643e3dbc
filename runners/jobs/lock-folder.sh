#!/bin/sh
# lock-folder.sh FOLDER LOCK COMMAND...: runs a command while holding FOLDER/LOCK, so that two runs
# never share a folder.
set -eu
folder=${1:-.}
# A leading ~ or ~user is expanded as in gen/core/settings.lua.
home=${folder%%/*}
case $home in
"~"*[!A-Za-z0-9_.-]*) ;;
"~"*) folder=$(eval "printf %s $home")${folder#"$home"} ;;
esac
case $folder in
/*) lock=$folder/$2 ;;
*) lock=${WAVEMILL_CWD:-.}/$folder/$2 ;;
esac
shift 2
mkdir -p "${lock%/*}"
exec 9>>"$lock"
if ! flock -n 9; then
    echo "wavemill: waiting for another run in $folder to end" >&2
    flock 9
fi
exec "$@"
