#!/bin/sh
# Stands in for nvcc and hipcc, and compiles plain C for the host.
case $1 in
--version) exec echo "mock compiler 1.0" ;;
--dryrun) exit 0 ;;
esac
for word; do
    shift
    case $word in
    -MT) ;;
    -dependency-file) set -- "$@" -M -MF ;;
    -I* | -o | -M* | -shared | generated/* | build/*) set -- "$@" "$word" ;;
    esac
done
exec cc -fPIC "$@"
