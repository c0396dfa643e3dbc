-- Leaves a request in the ledger that its block takes for void.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "(1 - wl_backlog(ledger))",
      "(0 - wl_backlog(ledger))",
    },
  },
}
