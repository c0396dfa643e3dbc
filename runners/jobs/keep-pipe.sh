#!/bin/sh
# keep-pipe.sh FOLDER: holds FOLDER/pipe open for gen/core/processes.lua, and clears up however that ends.
#
# Each line of the input lists the processes that are running. Those of the last line are ended, and so are the
# groups that they lead.
exec >"$1/pipe"
trap : INT TERM HUP PIPE
running=
while read -r line; do
    running=$line
done
for process in $running; do
    kill -s TERM -- "$process" "-$process" 2>/dev/null
done
rm -r "$1"
echo closed 2>/dev/null
