-- A slow put takes an entry that was closed in its cycle for one that it filled.
return {
  backend = "gwfq",
  edits = {
    {
      "templates/queue/parts/index_ring_help.h",
      [[
        if (wq_was_filled(entry, ticket)) {
            wq_finish_at(local, ticket);
            return;
        }
        if (!wq_is_older]],
      [[
        if (wq_entry_cycle(entry) == cycle) {
            wq_finish_at(local, ticket);
            return;
        }
        if (!wq_is_older]],
    },
  },
}
