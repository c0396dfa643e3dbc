# shellcheck shell=sh
# The examples of shortest paths and of branch and bound agree with their serial algorithms.
# cases: sssp tsp
# slow
expect '.*[:,] correct' make -s -j3 -C "examples/$CASE" BUILD="$BOX"
