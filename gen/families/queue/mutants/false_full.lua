-- Refuses a value while there is still room for it.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.h",
      "WQ_CAPACITY - (int64_t)count",
      "WQ_CAPACITY - 1 - (int64_t)count",
    },
    {
      "templates/queue/bq.h",
      "length >= WQ_CAPACITY :",
      "length >= WQ_CAPACITY - 1 :",
    },
  },
}
