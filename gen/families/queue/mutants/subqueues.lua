-- Even and odd blocks have a queue each, and turn to the other only when theirs refuses.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.h",
      "return WQ_SIZE_OF(wq_queue, WQ_SLOTS_GROWTH);",
      "return 2 * sizeof(wq_queue);",
    },
    {
      "templates/queue/bq.h",
      "wq_ring_init(&queue->slots, setup);",
      [[
wq_ring_init(&queue->slots, setup);
    queue[1].ends = setup.first_ticket << 32 | WQ_LENGTH_BIAS;
    wq_ring_init(&queue[1].slots, setup);]],
    },
    {
      "templates/queue/bq.lua",
      'label = "BQ",',
      'label = "BQ", unbounded = true, reports = { "EMPTY" },',
    },
    {
      "templates/queue/bq.h",
      "wq_call(queue, WQ_WRITER, &value) ?",
      "wq_call(queue + wm_block() % 2, WQ_WRITER, &value) ?",
    },
    {
      "templates/queue/bq.h",
      "wq_call(queue, WQ_READER, value) ?",
      [[
wq_call(queue + wm_block() % 2, WQ_READER, value) ||
           wq_call(queue + 1 - wm_block() % 2, WQ_READER, value) ?]],
    },
  },
}
