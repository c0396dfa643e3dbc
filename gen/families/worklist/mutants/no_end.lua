-- Never tells the waiting blocks that the work has ended.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "wm_or32(&list->over, WL_ENDED, WM_RELAXED);",
      "wm_or32(&list->over, 0, WM_RELAXED);",
    },
  },
}
