-- Drops items when room runs out, and does not say so.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/pages.h",
      "wl_fail(list, WM_WORKLIST_OUT_OF_ROOM);",
      "wl_fail(list, WM_WORKLIST_OK);",
    },
  },
}
