#!/bin/sh
# Linked as sbatch, squeue or scancel, first on the PATH, it makes the test's Slurm the cluster `far`.
# The local one has no jobs.
tool=${0##*/}
cluster=
[ "$tool" != sbatch ] || cluster=${SBATCH_CLUSTERS:-}
previous=
for word; do
    shift
    case $previous$word in
    -Mfar | --clusters=far) cluster=far ;;
    -M) ;;
    *) set -- "$@" "$word" ;;
    esac
    previous=
    [ "$word" != -M ] || previous=-M
done
[ "$cluster" = far ] || exit 0
[ "$tool" != squeue ] || echo "CLUSTER: far"
unset SBATCH_CLUSTERS
PATH=${PATH#*:}
exec "$tool" "$@"
