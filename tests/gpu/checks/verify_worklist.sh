# shellcheck shell=sh
# A short `make verify` of the worklist, over every queue.
# slow
expect 'exactly once: .*' wavemill verify FAMILY=worklist SCHEDULES=32
