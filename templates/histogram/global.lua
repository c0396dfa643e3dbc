return {
  defaults = { block_size = 256, items_per_thread = 4 },
}
