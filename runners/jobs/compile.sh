#!/bin/sh
# compile.sh OUTPUT COMMAND...: runs COMMAND -o OUTPUT, and prints `built OUTPUT`, `failed OUTPUT`,
# or `stopped OUTPUT` if the host was at fault and not the source.
#
# OUTPUT appears whole or not at all. What the compiler said is kept in OUTPUT.log. A compile error
# is a result, not a reason to stop the other jobs, so the exit status is 0 for all three.
set -u
output=$1
shift
partial=$output.part$$
said=$(LC_ALL=C "$@" -o "$partial" 2>&1 && LC_ALL=C mv "$partial" "$output" 2>&1)
status=$?
rm -f "$partial" "$output.log"
outcome=failed
case $said in
*"No space left on device"* | *"quota exceeded"* | *"Killed"* | *"signal 9"* | *"Interrupt"* | *"Terminated"*)
    outcome=stopped
    ;;
esac
case $status in
0) outcome=built ;;
129 | 130 | 137 | 143) outcome=stopped ;;
esac
if [ -n "$said" ] && ! printf '%s\n' "$said" 2>/dev/null >"$output.log" && [ $outcome = failed ]; then
    outcome=stopped
fi
[ $outcome != stopped ] || printf '%s\n' "${said:-the compiler was killed}" | tail -n 3 >&2
echo "$outcome $output"
