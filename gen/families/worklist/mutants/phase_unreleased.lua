-- Returns its tokens without releasing the report of its pile.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "0 - tokens, WM_ACQ_REL",
      "0 - tokens, WM_RELAXED",
    },
  },
}
