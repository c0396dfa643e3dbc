#!/bin/sh
# compile.sh OUTPUT STEP COMMAND...: runs COMMAND -o OUTPUT, and prints `built OUTPUT`,
# `failed OUTPUT`, or `stopped OUTPUT` if the host was at fault and not the source.
#
# STEP is `link`, `compile`, `cubin`, or the flag of a second preprocessor pass. Unless it is `link`, the
# files that the compiler read are listed in OUTPUT.d. What it said is kept in OUTPUT.log. A compile error
# is a result, not a reason to stop the other jobs, so the exit status is 0 for all three.
set -u
output=$1
step=$2
shift 2
export LC_ALL=C
limit=${COMPILE_TIMEOUT:-600}

# timeout ends all of the compiler's processes, but puts them in a group that Ctrl-C does not reach.
in_time() {
    timeout -k 2 "$limit" "$@" 2>&1 &
    trap 'kill $! 2>/dev/null' INT TERM HUP
    wait $!
}

rm -f "$output.d" "$output.log"
if [ "$step" = link ]; then
    said=$(in_time "$@" -o "$output")
elif [ "$step" = cubin ]; then
    # nvcc's own -MD would run the preprocessor a second time, which adds a fifth.
    said=$(in_time "$@" -Xcompiler "-MD,-MF,$output.d" -o "$output")
else
    said=$(in_time "$@" -MD -MF "$output.d" -o "$output")
fi
status=$?
if [ $status = 124 ]; then
    said="error: the compiler did not finish in $limit s; COMPILE_TIMEOUT= allows more"
    step=unfinished
fi
case $step in
-*)
    # Recent Clangs ignore -M for device code, so their front end is asked directly.
    { [ -e "$output.d" ] && "$@" "$step" -w -E -Xclang -sys-header-deps -Xclang -MT -Xclang device \
        -Xclang -dependency-file -Xclang "$output.more" >/dev/null 2>&1 && cat "$output.more" >>"$output.d"; } ||
        rm -f "$output.d"
    rm -f "$output.more"
    ;;
esac
outcome=failed
# Indented lines quote the source, and #error quotes its author, so neither says anything of the host.
if [ $status != 0 ] && printf '%s\n' "$said" | grep -v -e '^ ' -e '#error' | grep -qE \
    -e 'No space left on device|quota exceeded|File too large|Too many open files|Resource temporarily unavailable' \
    -e '(^|[: ])(Killed|Interrupt|Terminated)( |$)|signal (9|24|25)|(CPU time|File size) limit exceeded' \
    -e '[Oo]ut of memory|memory exhausted|Cannot allocate memory|bad_alloc|failed to map segment'; then
    outcome=stopped
fi
case $status in
0) outcome=built ;;
129 | 130 | 137 | 143 | 152 | 153) outcome=stopped ;; # SIGHUP, INT, KILL, TERM, XCPU and XFSZ
esac
if [ -n "$said" ] && ! printf '%s\n' "$said" 2>/dev/null >"$output.log" && [ $outcome = failed ]; then
    outcome=stopped
fi
[ $outcome = built ] || rm -f "$output"
[ $outcome != stopped ] || rm -f "$output.d" "$output.log"
[ $outcome != stopped ] || printf '%s\n' "${said:-the compiler was killed}" | tail -n 3 >&2
echo "$outcome $output"
