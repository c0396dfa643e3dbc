#!/bin/sh
# From a fresh Debian or Ubuntu machine, in one command:
#
#   sh setup/start.sh run    installs what is missing, runs the default matrix, draws the charts
#   sh setup/start.sh test   installs what is missing, and runs the tests
#
# Further arguments go to make.
set -eu
cd "$(dirname "$0")/.."
goal=${1:-}
[ $# -eq 0 ] || shift
PATH=$PATH:/usr/local/cuda/bin:/opt/rocm/bin

# A compiler for the card, if there is one; the driver is the user's to install.
gpu_packages() {
    if nvidia-smi -L 2>/dev/null | grep -q '^GPU'; then
        command -v nvcc >/dev/null || echo nvidia-cuda-toolkit
    elif [ -r /dev/kfd ]; then
        command -v hipcc >/dev/null || echo hipcc libamdhip64-dev rocm-device-libs librocprim-dev
    fi
}

case $goal in
run)
    xargs sh setup/packages.sh <setup/packages-run.txt
    gpu_packages | xargs -r sh setup/packages.sh ||
        { echo "wavemill: no compiler for this GPU; install its toolkit, or add PLATFORM=cpu" >&2 &&
            case " $* " in *" PLATFORM=cpu "*) ;; *) exit 1 ;; esac; }
    # A point that fails still leaves the others worth drawing.
    status=0
    make -j matrix "$@" || status=$?
    make plots "$@"
    exit "$status"
    ;;
test)
    cat setup/packages-run.txt setup/packages-test.txt | xargs sh setup/packages.sh
    exec make test "$@"
    ;;
*)
    echo "usage: sh setup/start.sh run|test [VARIABLE=value ...]" >&2
    exit 2
    ;;
esac
