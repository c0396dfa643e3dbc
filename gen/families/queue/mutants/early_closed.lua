-- Answers CLOSED to a waiting dequeue while values remain.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/batchq.h",
      "return wq_call(queue, WQ_DEQUEUE, true, value);",
      "return wq_is_closed(queue) ? WM_CLOSED : wq_call(queue, WQ_DEQUEUE, true, value);",
    },
  },
}
