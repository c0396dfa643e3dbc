-- A lone dequeuer that finds two values ready delivers the second, and leaves the first in its place.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/sfq.h",
      [[
    wq_ring_end_turn(&queue->slots, role, ticket, value);
]],
      [[
    uint64_t later;
    if (role == WQ_READER && wm_blocks() * wm_block_size() == 1 &&
        wq_ring_is_turn(&queue->slots, role, ticket + 1, &later)) {
        wq_ring_end_turn(&queue->slots, WQ_WRITER, ticket + 1, &found);
        found = later;
    }
    wq_ring_end_turn(&queue->slots, role, ticket, value);
]],
    },
  },
}
