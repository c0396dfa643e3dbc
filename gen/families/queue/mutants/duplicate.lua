-- A dequeuer that loses the race for a ticket keeps the value that it saw.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/sfq.h",
      "closed ? WM_CLOSED : WM_BUSY;\n    wq_ring_end_turn",
      "closed ? WM_CLOSED : found ? (*value = found, WM_OK) : WM_BUSY;\n    wq_ring_end_turn",
    },
  },
}
