# shellcheck shell=sh
# Two exported queues share a file, and one of them serves two files.
# cases: batchq,gwfq sfq,ymc glfq,bq
# shellcheck disable=SC2086 # a list of words
sh tests/export/build.sh "$BOX" "${CASE%,*}" "${CASE#*,}" $GPUCC
expect ok "$BOX/program"
