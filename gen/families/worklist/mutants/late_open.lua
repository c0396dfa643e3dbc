-- Counts parcels as open only after they have been delivered.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "wm_add32(&list->open, parcels, WM_RELAXED);",
      "",
    },
    {
      "templates/worklist/parts/exchange.h",
      "return backlog + (int32_t)parcels;",
      "wm_add32(&list->open, wm_lane() ? 0 : parcels, WM_RELAXED); return backlog + (int32_t)parcels;",
    },
  },
}
