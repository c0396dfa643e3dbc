# shellcheck shell=sh
# The manual's programs on exported headers give the right answers.
# cases: exports worklist
case $CASE in
exports) export_as q BACKEND=batchq; answer='2 tasks weigh 5' ;;
worklist) needs_nvidia; export_as work FAMILY=worklist; answer='14200 ways' ;;
esac
example "$CASE" cpp >"$BOX/manual.c"
compile "$BOX/manual.c"
expect "$answer" "$BOX/program"
