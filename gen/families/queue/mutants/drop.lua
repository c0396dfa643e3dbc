-- Says that it stored one value in 64 that it threw away.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/sfq.h",
      "return wq_attempt(queue, WQ_WRITER, &value);",
      "return value >> 58 == 1 ? WM_OK : wq_attempt(queue, WQ_WRITER, &value);",
    },
  },
}
