-- Opens a phase without releasing its tokens.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "next.limit,\n               WM_RELEASE",
      "next.limit,\n               WM_RELAXED",
    },
  },
}
