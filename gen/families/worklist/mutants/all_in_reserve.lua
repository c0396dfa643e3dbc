-- Counts on the first blocks of the grid being resident.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "return first || wm_block() < layout->units",
      "return (void)first, wm_block() < layout->units",
    },
  },
}
