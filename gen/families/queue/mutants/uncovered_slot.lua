-- An enqueue uses a spare slot though the queue is full.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/parts/batchq_wide.h",
      "side == WQ_ENQUEUE && WQ_SLOTS > WQ_CAPACITY;",
      "false;",
    },
  },
}
