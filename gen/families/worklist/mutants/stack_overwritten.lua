-- Lets a push write to a slot of the stack that another thread has yet to read.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/stack.h",
      "wm_barrier(); /* the slots are read",
      "/* the slots are read",
    },
  },
}
