#!/bin/sh
# Names each missing tool, what needs it and how to get it. Fails if `make matrix` or `make plots`
# cannot work. It needs only a shell, since any of the rest may be what is missing.
set -u
broken=0

# check NEEDED-BY TOOL DEBIAN-PACKAGE CONDA-PACKAGE TEST
check() {
    if eval "$5" >/dev/null 2>&1; then
        printf 'ok       %s\n' "$2"
        return
    fi
    printf 'missing  %s, for make %s: apt install %s%s\n' "$2" "$1" "$3" "${4:+, or conda install $4}"
    case $1 in matrix | plots) broken=1 ;; esac
}

if [ -z "${LUA:-}" ]; then
    for LUA in lua5.5 lua5.4 lua5.3 lua; do command -v "$LUA" >/dev/null && break; done
fi
CC=${CC:-cc}

# shellcheck disable=SC2016 # each test is expanded when it is run
{
    check matrix 'GNU Make' make make '${MAKE:-make} --version | grep GNU'
    check matrix 'GNU m4' m4 m4 '${M4:-m4} --version | grep GNU'
    check matrix 'Lua 5.3 or later' lua5.4 lua '"$LUA" -e "assert(math.type)"'
    check matrix 'a C compiler' 'gcc libc6-dev' c-compiler 'echo "#include <stdio.h>" | $CC -E -'
    check 'matrix with CUDA or HIP files on cpu' 'a C++ compiler' g++ cxx-compiler 'echo "#include <utility>" | ${CXX:-c++} -E -x c++ -'
    check matrix flock util-linux util-linux 'command -v flock'
    check matrix 'GNU coreutils' coreutils coreutils 'command -v timeout && command -v nproc'
    check plots 'gnuplot with cairo' gnuplot-nox gnuplot '${GNUPLOT:-gnuplot} -e "set terminal pngcairo"'
    check lincheck 'the YAJL library' libyajl-dev yajl 'echo "#include <yajl/yajl_parse.h>" | $CC ${CFLAGS:-} -E -'
    check "a kernel's reference or compare in Python" NumPy python3-numpy numpy '${PYTHON:-python3} -c "import numpy" || ${PYTHON:-/usr/bin/python3} -c "import numpy"'
    check 'import, best or histogram of text that is not UTF-8' "Python's charset-normalizer" python3-charset-normalizer charset-normalizer '${PYTHON:-python3} -c "import charset_normalizer" || ${PYTHON:-/usr/bin/python3} -c "import charset_normalizer"'
    check 'histogram of PGM files' Netpbm netpbm netpbm 'command -v pamtable'
    check test busted lua-busted '' '"$LUA" -e "require \"busted.runner\""'

    if [ "${PLATFORM:-}" = nvidia ] || { [ -z "${PLATFORM:-}" ] && nvidia-smi -L 2>/dev/null | grep -q '^GPU'; }; then
        check matrix nvcc nvidia-cuda-toolkit 'cuda-nvcc cuda-cudart-dev cuda-cccl' '${NVCC:-nvcc} --version'
        check matrix 'an NVIDIA driver and card' nvidia-driver '' 'nvidia-smi -L | grep ^GPU'
    elif [ "${PLATFORM:-}" = amd ] || { [ -z "${PLATFORM:-}" ] && [ -e /dev/kfd ]; }; then
        check matrix hipcc 'hipcc libamdhip64-dev rocm-device-libs librocprim-dev' '' 'command -v ${HIPCC:-hipcc}'
        [ -r /dev/kfd ] || { echo 'missing  access to /dev/kfd: load amdgpu and join the group render' && broken=1; }
    else
        echo 'no GPU is in use; points run on the cpu platform'
    fi
}
exit "$broken"
