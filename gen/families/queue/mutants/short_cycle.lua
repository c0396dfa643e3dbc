-- An entry keeps 3 bits of its cycle, which misorders a thread that stalls for four laps.
return {
  backend = "glfq",
  edits = {
    {
      "templates/queue/parts/index_entry.h",
      "#define WQ_CYCLE_BITS (62 - WQ_INDEX_BITS)",
      "#define WQ_CYCLE_BITS 3",
    },
  },
}
