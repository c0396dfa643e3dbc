#!/bin/sh
# compile.sh OUTPUT COMMAND...: runs COMMAND -o OUTPUT, and prints `built OUTPUT` or `failed OUTPUT`.
#
# OUTPUT appears whole or not at all. What the compiler said is kept in OUTPUT.log. A compile error
# is a result, not a reason to stop the other jobs, so the exit status is 0 for both.
set -u
output=$1
shift
if "$@" -o "$output.part" >"$output.log" 2>&1 && mv "$output.part" "$output"; then
    [ -s "$output.log" ] || rm -f "$output.log"
    echo "built $output"
else
    rm -f "$output.part"
    echo "failed $output"
fi
