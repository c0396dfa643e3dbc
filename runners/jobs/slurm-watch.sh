#!/bin/sh
# slurm-watch.sh NAME CLUSTERS [SBATCH...]: runs the sbatch command, if given, then waits until this
# user has no job called NAME on CLUSTERS, or on the local cluster if that is empty. After each look
# at the queue it prints the jobs' states on one line.
#
# Ctrl-C or SIGTERM cancels the jobs. Any other end, such as a lost terminal, leaves them running.
set -u
name=$1
clusters=$2
shift 2
user=$(id -u)
on_ours() { "$@" --user="$user" --name="$name" ${clusters:+"--clusters=$clusters"}; }
trap 'on_ours scancel; exit 130' INT TERM
[ $# -eq 0 ] || "$@" >/dev/null || exit 1

looks=0
misses=0
while :; do
    if states=$(on_ours squeue --noheader --array --all --format=%T); then
        # Some versions name each cluster in spite of --noheader.
        states=$(echo "$states" | grep -v '^CLUSTER: ')
        [ -n "$states" ] || exit 0
        misses=0
        echo "$states" | tr '\n' ' '
        echo
    elif misses=$((misses + 1)) && [ $misses -ge 20 ]; then
        exit 2
    fi
    # A long job asks the controller less and less often.
    looks=$((looks + 1))
    sleep $((looks < 280 ? 1 + looks / 20 : 15))
done
