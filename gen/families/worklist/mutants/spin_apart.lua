-- Lets lanes wait for a page apart from the neighbour that opens it.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/pages.h",
      "if (slot == WL_PAGE) {",
      "if (slot == WL_PAGE) { wm_enter_branch(0); wm_leave_branch();",
    },
    {
      "templates/worklist/parts/pages.h",
      "written = written || wl_try_write(list, layout, outbox, words, entry);",
      "while (!written) written = wl_try_write(list, layout, outbox, words, entry);",
    },
  },
}
