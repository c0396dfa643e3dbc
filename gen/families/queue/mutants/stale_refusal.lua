-- A call after a refusal may read a flag that has since been cleared.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/batchq.h",
      "wm_after_update(); /* calls that",
      "/* calls that",
    },
  },
}
