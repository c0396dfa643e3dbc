#!/bin/sh
# keep-pipe.sh FOLDER: holds FOLDER/pipe open for gen/core/processes.lua, and clears up however that ends.
#
# Each line of the input lists the processes that are running. At the line `end`, at the end of the input, or at a
# signal, those are ended, and so are the groups that they lead.
exec >"$1/pipe"
running=''
signalled=''
# A signal fails only a read that is waiting, and not one that has a line.
trap 'signalled=1' INT TERM HUP PIPE
while [ -z "$signalled" ] && read -r line && [ "$line" != end ]; do
    running=$line
done
trap '' INT
for process in $running; do
    kill -s TERM -- "$process" "-$process" 2>/dev/null
done
# Opening the pipe frees a writer that is waiting for a reader.
{ rm -r "$1" 8<>"$1/pipe"; } 2>/dev/null
echo closed 2>/dev/null
# Its input stays open, so that writing to it is always safe.
exec cat >/dev/null
