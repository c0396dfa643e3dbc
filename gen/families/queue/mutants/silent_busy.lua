-- Gives up on some dequeues with BUSY, which it does not list among its answers.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.h",
      "return wq_call(queue, WQ_READER, value)",
      "return wm_thread() % 4 == 3 ? WM_BUSY : wq_call(queue, WQ_READER, value)",
    },
  },
}
