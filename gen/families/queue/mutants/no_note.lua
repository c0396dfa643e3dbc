-- The helpers of a put may disagree on whether an entry can be used.
return {
  backend = "gwfq",
  edits = {
    {
      "templates/queue/parts/index_ring_help.h",
      " || !wq_is_older(wq_entry_note(entry), cycle))",
      ")",
    },
  },
}
