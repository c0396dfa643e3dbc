-- Spins for its turn and publishes after the loop: right with independent lanes, but in lock-step
-- a ready lane stands at the exit while others wait for it.
return {
  backend = "sfq",
  edits = {
    {
      "templates/queue/sfq.h",
      [[
wq_ring_try_turn(&queue->slots, role, ticket, value, !wait.next_ns))
            result = WM_OK;
        if (!wm_any(group, result == WM_BUSY))]],
      [[
wq_ring_is_turn(&queue->slots, role, ticket, value))
            result = WM_OK;
        if (result != WM_BUSY)]],
    },
    {
      "templates/queue/sfq.h",
      [[
    wm_wait_end(&wait);
]],
      [[
    wm_wait_end(&wait);
    if (result == WM_OK)
        wq_ring_end_turn(&queue->slots, role, ticket, value);
]],
    },
  },
}
