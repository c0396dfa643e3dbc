-- Lets enqueues through before the dequeue gate has stopped answering EMPTY.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/parts/batchq_gates.h",
      "head == tail ? WQ_DEQUEUE : WQ_ENQUEUE;",
      "head == tail ? WQ_ENQUEUE : WQ_DEQUEUE;",
    },
  },
}
