-- Gives a phase the name of the last, after exactly 2^32 requests.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "wl_requests_made(ledger) + 1 == gate >> 32",
      "false",
    },
  },
}
