-- The test for an empty ring may read an old Tail.
return {
  backend = "gwfq",
  edits = {
    {
      "templates/queue/parts/index_ring.h",
      "wm_after_update(); /* and is no",
      "/* and is no",
    },
  },
}
