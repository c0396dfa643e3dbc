# shellcheck shell=sh
# Each fault of a user's kernel is found, and does not stop the sweep.
# slow
if wavemill matrix MATRIX=tests/kernels/files/faults.lua TIMEOUT=15; then
    echo "the faults did not fail the run" && exit 1
fi
while read -r row; do
    expect_row twice "$row.*" BLOCK FAULT status reason
done <<'END'
64 none ok
64 off wrong item 9 of argument 1 is
64 unwritten wrong item 5 of argument 1 is unwritten
64 after wrong it writes out of bounds: item 130 of argument 1
64 before wrong it writes out of bounds: item -1 of argument 1
64 input wrong it changes item 0 of argument 2
64 later wrong the first launch is right, but
64 hang timeout
64 crash crashed
64 broken build_failed .*asked not to compile
64 huge skipped .*shared
2048 none skipped a block has 2048 threads
END
