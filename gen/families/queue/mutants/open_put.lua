-- A take consumes an entry without finishing the put that filled it.
return {
  backend = "gwfq",
  edits = {
    {
      "templates/queue/gwfq.h",
      "find.outcome == WQ_FOUND && !(find.entry & WQ_FINAL)",
      "false",
    },
  },
}
