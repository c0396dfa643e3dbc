-- A dequeuer that loses the race for a ticket keeps the value that it saw.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/sfq.h",
      [[
!= ticket)
        return WM_BUSY;]],
      [[
!= ticket)
        return found && role == WQ_READER ? (*value = found, WM_OK) : WM_BUSY;]],
    },
  },
}
