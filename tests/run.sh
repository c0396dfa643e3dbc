#!/bin/sh
# Runs the specs (tests/**/*_spec.lua, or those under the given paths), several files at a time.
# Ends with `N passed, N failed`.
set -eu
cd "$(dirname "$0")/.."

if [ "${1:-}" = --one ]; then
    log=$WAVEMILL_SCRATCH/$(echo "$2" | tr / _).tap
    start=$(date +%s)
    # Each file has locks of its own, so that one's measurements do not wait for another's compiles.
    WAVEMILL_LOCKS=$log.locks timeout --foreground 900 "$LUA" tests/support/busted.lua -o TAP "$2" \
        >"$log" 2>&1 </dev/null || grep -q '^not ok' "$log" || echo "not ok - $2 did not finish" >>"$log"
    if grep -q '^not ok' "$log"; then
        printf 'FAIL %s\n%s\n' "$2" "$(grep -v '^ok' "$log")"
    else
        echo "ok   $2 ($(grep -c '^ok' "$log") tests, $(($(date +%s) - start)) s)"
    fi
    exit 0
fi

LUA=${LUA:-lua5.4}
WAVEMILL_SCRATCH=$(mktemp -d)
XDG_CACHE_HOME=$WAVEMILL_SCRATCH/cache
export LUA WAVEMILL_SCRATCH XDG_CACHE_HOME
# Each test builds in a folder of its own, and all share one cache of compiled objects, which outlasts the run.
# That folder is among the -I flags, so only the preprocessor's output can match, and direct mode never would.
if [ -d /usr/lib/ccache ]; then
    CCACHE_DIR=$PWD/.test-cache
    [ -w . ] || CCACHE_DIR=$WAVEMILL_SCRATCH/ccache
    export PATH="/usr/lib/ccache:$PATH" CCACHE_DIR CCACHE_MAXSIZE=200M CCACHE_NOHASHDIR=1 CCACHE_NODIRECT=1
fi
trap 'chmod -R u+w "$WAVEMILL_SCRATCH"; rm -rf "$WAVEMILL_SCRATCH"' EXIT
# These run only when they are named: those that need the GPU compilers, and the long searches through schedules.
[ $# -gt 0 ] || set -- tests -regex 'tests/\(compilers\|manual\|rocm\|schedules\)' -prune -o
find "$@" -name '*_spec.lua' -print | sort | xargs -r -n 1 -P "$(nproc)" sh tests/run.sh --one

count() { cat "$WAVEMILL_SCRATCH"/*.tap | grep -c "$1" || true; }
skipped=$(count '^ok.*# SKIP')
passed=$(($(count '^ok') - skipped))
failed=$(count '^not ok')
if [ "$skipped" -gt 0 ]; then
    echo "$passed passed, $failed failed, $skipped skipped"
else
    echo "$passed passed, $failed failed"
fi
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
