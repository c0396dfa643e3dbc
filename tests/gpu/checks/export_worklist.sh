# shellcheck shell=sh
# Every call of an exported worklist, with a second one in the same file.
export_as work FAMILY=worklist
export_as other FAMILY=worklist QUEUE=glfq BLOCK_SIZE=256
compile tests/export/worklist_program.c
expect ok "$BOX/program"
