# shellcheck shell=sh
# An exported fifo loses, repeats, tears and reorders no item. `mine` is a user's queue.
# cases: batchq sfq bq glfq gwfq ymc mine
[ "$CASE" != mine ] || wavemill new-queue NAME=mine
export_as q BACKEND="$CASE"
compile tests/export/fifo_program.c
expect ok "$BOX/program"
