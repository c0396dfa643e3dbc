# shellcheck shell=sh
# An exported worklist turns to depth-first, stops, and keeps to priorities, however it is built.
# cases: plain rdc debug
# slow
export_as work FAMILY=worklist
export_as ranked FAMILY=worklist ORDER=priority
case $CASE in
plain) compile tests/export/worklist_orders.c ;;
rdc) needs_nvidia; compile -rdc=true tests/export/worklist_orders.c tests/export/worklist_callee.c ;;
debug) needs_nvidia; compile -G tests/export/worklist_orders.c ;;
esac
expect ok "$BOX/program"
