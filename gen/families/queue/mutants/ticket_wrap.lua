-- Counts turns on while its 32-bit tickets wrap.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/parts/turn_ring.h",
      "wq_ring_turn(WQ_WRITER, ticket + WQ_CAPACITY)",
      "wq_ring_turn(WQ_READER, ticket) + 1",
    },
  },
}
