-- Keeps one of the entries that it gives away.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/stack.h",
      "stack->sent_to += count;",
      "stack->sent_to += count - 1;",
    },
  },
}
