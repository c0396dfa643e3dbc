#!/bin/sh
# The linters, on all code; the type checks, on the source. Ends with `N passed, N failed`.
set -u
cd "$(dirname "$0")/.." || exit 1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0
flags="-std=gnu11 -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ -DQUEUES= -I. -Itests/farm/toy"
flags="$flags -isystem $("${PYTHON:-python3}" -c 'import sysconfig; print(sysconfig.get_path("include"))')"

files() { git ls-files --cached --others --exclude-standard "$@"; }
each() { xargs -n 4 -P "$(nproc)" "$@"; }
# Programs that include an exported header need a GPU compiler, which checks them in tests/compilers.
host_files() { files '*.c' | grep -v -e '^tests/export/' -e '^tests/released/' -e '^examples/bfs/search.c' -e '^tests/queue/limits.c' -e '^tests/histogram/reductions.c'; }
kernel_files() { find "$scratch/generated" -name '*.c'; }

generate() {
    for matrix in tests/matrices/*.lua; do
        make -s generate PLATFORM=cpu MATRIX="$matrix" WORK="$scratch" || return
    done
}
formatting() { files '*.c' '*.h' '*.hpp' 'python/*.cu' | grep -v '^tests/released/' | each clang-format --dry-run --Werror; }
layers() { files 'gen/*.lua' 'templates/*' 'runners/*.[ch]' | xargs "${LUA:-lua5.4}" tests/layers.lua; }
# A standalone.h is read only when a header is compiled alone, and includes a sample of what surrounds it.
cycles() { files 'runners/*.[ch]' 'templates/*.h' 'templates/*.hpp' | grep -v '/standalone\.h$' | xargs "${LUA:-lua5.4}" tests/cycles.lua; }
# Those for GPUs only are compiled alone in tests/compilers.
# shellcheck disable=SC2086 # a list of words
headers_alone() {
    files 'templates/*.h' 'runners/*.h' | grep -v '^templates/platform/cuda/' | grep -vEf tests/compilers/gpu-only.txt |
        each gcc $flags -fsyntax-only -Wall -Wextra -Wno-unused -Werror -x c
}
cpp_headers_alone() {
    files 'templates/*.hpp' 'templates/platform/cuda/on_cpu/*' | sed 's/^/-include/' |
        xargs -n 1 -P "$(nproc)" g++ -std=gnu++17 -I. -Itemplates/platform/cuda/on_cpu -fsyntax-only -Wall -Werror -x c++ /dev/null
}
lua_style() { luacheck -q --no-color .; }
python_style_and_types() { sh tests/python/run.sh lint; }
shell_style() { files '*.sh' .ci/run bin | xargs shellcheck; }
# shellcheck disable=SC2016 # the inner shell expands these
tidy() { each sh -c 'flags=$1 checks=$2; shift 2; clang-tidy --quiet --config-file=.clang-tidy --checks="$checks" "$@" -- $flags' sh "$flags" "$1"; }
host_tidy() { host_files | tidy ''; }
# The analyzer would explore each kernel's inlined paths for minutes.
kernel_tidy() { kernel_files | tidy '-clang-analyzer-*'; }
# shellcheck disable=SC2086 # a list of words
c_types() { { host_files | grep -v '^tests/'; kernel_files; } | each "$1" $flags -fsyntax-only -Wall -Wextra -Werror; }
lua_types() {
    lua-language-server --check . --checklevel Warning --logpath "$scratch/log" --metapath "$scratch/meta" |
        tr '\r' '\n' | tee "$scratch/lua" | grep -v -e '^ *$' -e '^[>=]'
    grep -q 'no problems found' "$scratch/lua"
}

for check in generate layers cycles headers_alone cpp_headers_alone formatting lua_style shell_style host_tidy kernel_tidy 'c_types gcc' 'c_types clang' lua_types python_style_and_types; do
    if $check >"$scratch/output" 2>&1; then
        passed=$((passed + 1))
        echo "ok   $check"
    else
        failed=$((failed + 1))
        echo "FAIL $check"
        grep -v ' generated\.$' "$scratch/output"
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
