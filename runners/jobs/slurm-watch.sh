#!/bin/sh
# slurm-watch.sh NAME [SBATCH...]: runs the sbatch command, if given, then waits until this user has
# no job called NAME. After each look at the queue it prints the jobs' states on one line.
#
# Ctrl-C or SIGTERM cancels the jobs. Any other end, such as a lost terminal, leaves them running.
set -u
name=$1
shift
user=$(id -u)
trap 'scancel --user="$user" --name="$name"; exit 130' INT TERM
[ $# -eq 0 ] || "$@" >/dev/null || exit 1

looks=0
misses=0
while :; do
    if states=$(squeue --noheader --array --all --user="$user" --name="$name" --format=%T); then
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
