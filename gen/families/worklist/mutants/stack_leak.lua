-- Never frees a page that has been popped empty.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/stack.h",
      "wl_release_slots(local->list, &local->layout, empty, WL_PAGE);",
      "",
    },
  },
}
