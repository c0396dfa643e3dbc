#!/bin/sh
# The race checker's speed and memory on one core, in processor time: the first pass over whole grids of
# growing size, and then all of a check with the default budget. Needs GNU time.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
flags="-std=c11 -D_GNU_SOURCE -O2 -I. -rdynamic"
# shellcheck disable=SC2086 # a list of words
${CC:-cc} $flags runners/user_kernel/races/*.c runners/user_kernel/problem/*.c runners/common/point.c \
    runners/common/stats.c runners/cpu/arithmetic.c runners/cpu/fiber.c runners/streaming/host_work.c \
    runners/streaming/types.c -pthread -ldl -lm -o "$scratch/races"
for kernel in transpose gemm locked; do
    printf '#include "templates/user_kernel/entry.hpp"\n#include "benchmarks/races.cu"\nWK_BEGIN(%s) WK_END\n' \
        $kernel >"$scratch/k.cu"
    ${LUA:-lua5.4} runners/jobs/compile-for-cpu.lua . "${CXX:-c++}" -std=gnu++17 -fPIC -fvisibility=hidden -fwrapv \
        -include templates/platform/cuda/cpu/all.hpp -DWK_CHECKED -I. -shared "$scratch/k.cu" -MD -MF "$scratch/d" \
        -o "$scratch/$kernel.so"
done

# check KERNEL SECONDS GRID_X GRID_Y BLOCK_X BLOCK_Y ROLE:TYPE:COUNT...; a scalar's count is its value.
check() {
    title="$1, $3 x $4 blocks, budget $2 s"
    words="seconds=$2 grid.x=$3 grid.y=$4 grid.z=1 block.x=$5 block.y=$6 block.z=1 shared=0"
    module=$scratch/$1.so place=0
    shift 6
    for argument; do
        place=$((place + 1)) role=${argument%%:*} number=${argument##*:} type=${argument#*:}
        case $role in
        scalar) fields="min=$number max=$number" ;;
        input) fields="count=$number max=1" ;;
        *) fields="count=$number" ;;
        esac
        for field in place=$place "role=$role" "type=${type%:*}" room=8 $fields; do words="$words arg.$place.$field"; done
    done
    # shellcheck disable=SC2086 # a list of words
    env time -f '@user=%U\n@system=%S\n@kib=%M' "$scratch/races" module="$module" $words 2>&1 | awk -F= -v title="$title" '
        { cell[substr($1, 2)] = $2 }
        END { printf "%s: %s; %d blocks in %.2f s, %.1f million accesses a second; in all %.2f s and %d MiB\n", title,
            cell["status"], cell["checked_blocks"], cell["seconds"], cell["accesses"] / cell["seconds"] / 1e6,
            cell["user"] + cell["system"], cell["kib"] / 1024 }'
}

transpose() { check transpose "$2" $(($1 / 32)) $(($1 / 32)) 32 8 output:f32:$(($1 * $1)) input:f32:$(($1 * $1)) "scalar:i32:$1"; }
gemm() {
    check gemm "$2" $(($1 / 128)) $(($1 / 128)) 256 1 output:f32:$(($1 * $1)) input:f32:$(($1 * $1)) \
        input:f32:$(($1 * $1)) "scalar:i32:$1"
}
for n in 1024 2048; do transpose $n 100; done
gemm 256 100
for blocks in 10000 40000; do check locked 100 $blocks 1 64 1 inout:f32:1 input:f32:64 inout:i32:1; done
transpose 4096 2
gemm 4096 2
