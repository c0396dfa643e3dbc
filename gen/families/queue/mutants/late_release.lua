-- An enqueue releases its caller's earlier writes only if it has had to wait for its slot.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/parts/batchq_wide.h",
      "side == WQ_ENQUEUE && is_first",
      "side == WQ_ENQUEUE && !is_first",
    },
  },
}
