# shellcheck shell=sh
# A short `make verify`: seeded histories, the known faults, and a large queue.
# cases: batchq sfq bq glfq gwfq ymc
# slow
expect "linearizable: $CASE: .*" wavemill verify BACKEND="$CASE" SCHEDULES=12 OPERATIONS=200000
