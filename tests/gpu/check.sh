#!/bin/sh
# check.sh FOLDER CHECK [CASE]: runs one script of tests/gpu/checks/ from the project's root.
#
# A check fails at its first command that fails. It has the functions below, the empty folder $BOX, and
# the card's $PLATFORM and $ARCH. It shares the card with other checks, so it must not judge a time.
# A line `# cases: a b` has it run once for each word, which it gets as $CASE. `# slow` has it start early.
set -eu
export BOX="$1" CASE="${3:-}"
export WAVEMILL_LOCKS="$BOX/locks" PYTHONDONTWRITEBYTECODE=1 CUPY_CACHE_DIR="$BOX/cupy"
PYTHON=${PYTHON:-python3}
case $PLATFORM in
amd) GPUCC="${HIPCC:-hipcc} -x hip --offload-arch=$ARCH" ;;
*) GPUCC="${NVCC:-nvcc} -x cu -arch=$ARCH" ;;
esac

# wavemill ARGUMENT...: make, with $BOX as WORK.
wavemill() { make -s WORK="$BOX" JOBS="${JOBS:-4}" "$@"; }

# export_as NAME SETTING...: writes $BOX/NAME.h.
export_as() {
    header=$1
    shift
    wavemill export NAME="$header" TO="$BOX/$header.h" "$@"
}

# compile FILE...: builds $BOX/program for the card.
compile() { $GPUCC -I. -I"$BOX" "$@" -o "$BOX/program"; }

# expect PATTERN COMMAND...: the command must succeed, and print a line that matches all of the extended pattern.
expect() {
    pattern=$1
    shift
    "$@" >"$BOX/output" || { ended=$? && cat "$BOX/output" && echo "$1 ended with status $ended" && exit 1; }
    grep -Eqx "$pattern" "$BOX/output" || { cat "$BOX/output" && echo "no line matches: $pattern" && exit 1; }
}

# expect_row FAMILY PATTERN COLUMN...: some row's cells in those columns, joined by spaces, must match likewise.
expect_row() {
    family=$1 row=$2
    shift 2
    expect "$row" "$LUA" tests/gpu/cells.lua "$BOX" "$family" "$@"
}

# example PAGE LANGUAGE: prints the first block of code in that language on a page of the manual.
example() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p;}" "docs/$1.md"; }

skip() { echo "$*" && exit 77; }
needs_nvidia() { [ "$PLATFORM" = nvidia ] || skip "it needs an NVIDIA card"; }
needs_python() {
    for module; do
        "$PYTHON" -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$module'))" ||
            skip "it needs Python with $module"
    done
}

# shellcheck source=/dev/null
. "$(realpath "$2")"
