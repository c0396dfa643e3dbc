# shellcheck shell=sh
# An exported fifo loses, repeats, tears and reorders no item. `mine` is a user's queue.
# cases: batchq sfq bq glfq gwfq ymc mine
blocks=16
if [ "$CASE" = mine ]; then
    wavemill new-queue NAME=mine
    blocks=2 # every call contends for its one lock
fi
export_as q BACKEND="$CASE"
compile -DBLOCKS=$blocks tests/export/fifo_program.c
expect ok "$BOX/program"
