# shellcheck shell=sh
# A host function is checked as a whole, and timed without the host's latency where that is possible.
# slow
if wavemill matrix MATRIX=tests/kernels/files/operations.lua; then
    echo "the faults did not fail the run" && exit 1
fi
while read -r row; do
    expect_row faulty "$row.*" FAULT status timed reason
done <<'END'
none ok device
cached ok device
side_stream ok device
lost_launch wrong .*unwritten
past_end wrong .*out of bounds
error crashed .*it returns an error
thrown crashed .*no plan
wide (skipped|crashed) .*a call or a launch in it fails
END
