-- A block call does not release its callers' earlier writes.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/parts/batchq_block.h",
      "    wq_prepare(side);\n",
      "",
    },
  },
}
