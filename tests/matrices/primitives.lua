-- Every backend of the three primitive families with its awkward types, for the GPU compilers.

local BYTES = 300002

return {
  histogram {
    backend = { "tuned", "vendor" }, type = { "f16", "i128" }, kind = { "even", "range" }, bytes = BYTES,
  },
  histogram { backend = { "tuned", "vendor" }, type = "u8", channels = 4, active_channels = 3, bytes = BYTES },
  histogram { backend = "tuned", type = "bf16", bounds = "fresh", bytes = BYTES },
  histogram { backend = { "tuned", "global" }, type = "f64", channels = 3, bytes = BYTES },

  reduce { backend = { "sync", "atomic", "vendor" }, op = "add", type = "f16", bytes = BYTES },
  reduce { backend = { "sync", "atomic", "vendor" }, op = "min", type = "i64", bytes = BYTES },
  reduce { backend = "vendor", op = "xor", type = "u32", bytes = BYTES },

  memory { backend = "copy", bytes = BYTES },
  memory { backend = "direct", operation = "custom", type = "i128", block_size = 96, bytes = BYTES },
  memory { backend = "vectorized", operation = "block_scan", type = "f16", items_per_thread = 6, bytes = BYTES },
  memory { backend = "striped", operation = "block_scan", type = "u128", block_size = 1000, bytes = BYTES },
  memory { backend = "transpose", operation = "atomics_inter_warp_collision", type = "u64", bytes = BYTES },
}
