# shellcheck shell=sh
# The example's search finds a serial search's distances, over every queue.
# slow
make -s -j3 -C examples/bfs BUILD="$BOX" >"$BOX/table" || { cat "$BOX/table" && exit 1; }
for queue in batchq bq glfq gwfq ymc sfq; do
    expect "$queue +[0-9.]+ +[0-9]+ +correct" cat "$BOX/table"
done
