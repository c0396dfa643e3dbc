#!/bin/sh
# Runs the checks that need a card (tests/gpu/checks/*.sh, or those given), several at a time.
# Ends with `N passed, N failed`. tests/gpu/check.sh says how to write one.
set -eu
cd "$(dirname "$0")/../.."
SECONDS_EACH=${TIMEOUT:-600}
SKIPPED=77

if [ "${1:-}" = --one ]; then
    name=$(basename "$2" .sh)${3:+ $3}
    box=$(mktemp -d "$WAVEMILL_SCRATCH/check.XXXXXX")
    start=$(date +%s)
    status=0
    # timeout gives the check a process group of its own, and ends all of it.
    timeout -k 10 "$SECONDS_EACH" sh tests/gpu/check.sh "$box" "$2" "${3:-}" >"$box.log" 2>&1 </dev/null &
    trap 'kill $! && exit 130' INT TERM
    wait $! || status=$?
    [ $status != 124 ] || echo "it did not finish in $SECONDS_EACH s" >>"$box.log"
    took=$(($(date +%s) - start))
    case $status in
    0) outcome=passed && echo "ok   $name ($took s)" ;;
    "$SKIPPED") outcome=skipped && echo "skip $name: $(tail -n 1 "$box.log")" ;;
    *) outcome=failed && printf 'FAIL %s (%s s)\n%s\n' "$name" $took "$(tail -n 30 "$box.log" | sed 's/^/     /')" ;;
    esac
    echo $outcome >>"$WAVEMILL_SCRATCH/outcomes"
    exit 0
fi

unset MAKEFLAGS MAKELEVEL MFLAGS MATRIX WORK TESTS
LUA=$(command -v "${LUA:-lua5.4}") || { echo "wavemill: Lua is missing; name it as LUA=" >&2 && exit 1; }
LUA=$(realpath "$LUA")
WAVEMILL_SCRATCH=$(mktemp -d)
trap 'rm -rf "$WAVEMILL_SCRATCH"' EXIT
trap 'exit 130' INT TERM

[ $# -gt 0 ] || set -- tests/gpu/checks
# The slow checks start first, so that the quick ones fill the gaps.
find "$@" -name '*.sh' >"$WAVEMILL_SCRATCH/checks"
for slow in -l -L; do sort "$WAVEMILL_SCRATCH/checks" | xargs -r grep $slow '^# slow$' || true; done | while read -r check; do
    cases=$(sed -n 's/^# cases: //p' "$check")
    [ -n "$cases" ] || echo "$check"
    for case in $cases; do echo "$check $case"; done
done >"$WAVEMILL_SCRATCH/list"

card=$(WORK=$WAVEMILL_SCRATCH JOBS=$(nproc) "$LUA" tests/gpu/card.lua) || { echo "0 passed, 1 failed" && exit 1; }
read -r PLATFORM ARCH model <<END
$card
END
export LUA WAVEMILL_SCRATCH PLATFORM ARCH
echo "on $model ($ARCH)"

: >"$WAVEMILL_SCRATCH/outcomes"
xargs -r -L 1 -P "$(nproc)" sh tests/gpu/run.sh --one <"$WAVEMILL_SCRATCH/list" || true

count() { grep -c "$1" "$WAVEMILL_SCRATCH/outcomes" || true; }
passed=$(count passed)
skipped=$(count skipped)
failed=$(($(wc -l <"$WAVEMILL_SCRATCH/list") - passed - skipped))
if [ "$skipped" -gt 0 ]; then
    echo "$passed passed, $failed failed, $skipped skipped"
else
    echo "$passed passed, $failed failed"
fi
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
