-- A call after a refusal may read a flag that has since been cleared.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/batchq.h",
      "wm_after_calls(); /* calls that have ended come before a refusal found in",
      "/* calls that have ended come before a refusal found in",
    },
  },
}
