-- Lets lanes wait for a page apart from the neighbour that opens it.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/pages.h",
      "if ((cursor & WL_LOW_MASK) == WL_PAGE) {",
      "if ((cursor & WL_LOW_MASK) == WL_PAGE) { wm_enter_branch(0); wm_leave_branch();",
    },
    {
      "templates/worklist/parts/pages.h",
      "if (waits)\n",
      "while ((cursor & WL_LOW_MASK) >= WL_PAGE && cursor >> WL_LOW_BITS != WL_LOST_PAGE)\n",
    },
  },
}
