-- A dequeue that finds its value late does not acquire the producer's writes.
return {
  backend = "ymc",
  edits = {
    {
      "templates/queue/parts/ymc_help.h",
      "WQ_BLANK, WQ_SEALED, WM_ACQUIRE",
      "WQ_BLANK, WQ_SEALED, WM_RELAXED",
    },
  },
}
