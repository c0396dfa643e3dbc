-- Loses the last index when it cuts a long range.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/sharing.h",
      "entry.word[0] = wl_range(first, length);",
      "entry.word[0] = wl_range(first, length - (length > WL_LONGEST));",
    },
  },
}
