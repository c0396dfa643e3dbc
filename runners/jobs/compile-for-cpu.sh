#!/bin/sh
# compile-for-cpu.sh LUA ROOT CXX FLAG... SOURCE -MD -MF LIST -o OUTPUT
#
# Compiles CUDA or HIP C++ for the cpu platform: preprocesses it, has cuda-to-cpp.lua turn what is not C++
# into C++, and compiles that.
set -eu
lua=$1
root=$2
shift 2
left=$#
for word; do
    shift
    case $left in
    6) source=$word ;;
    5 | 4 | 2) ;;
    3) list=$word ;;
    1) output=$word ;;
    *) set -- "$@" "$word" ;;
    esac
    left=$((left - 1))
done
trap 'rm -f "$output.cu.ii" "$output.ii"' EXIT
"$@" -E -x c++ "$source" -MD -MF "$list" -o "$output.cu.ii"
"$lua" "$root/runners/jobs/cuda-to-cpp.lua" "$root" "$output.cu.ii" "$output.ii"
"$@" "$output.ii" -o "$output"
