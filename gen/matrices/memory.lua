-- The standard memory grid. A tile that exceeds the card's shared memory is skipped.

local BYTES = platform == "cpu" and 1 << 20 or 128 << 20
local INTEGERS = { "i32", "u64", "i128", "u128" }
local ALL = { "i32", "u64", "i128", "u128", "f32", "f64" }

local function block(backends, operations, types, items)
  return memory {
    backend = backends, operation = operations, type = types,
    block_size = pow2(7, 10), items_per_thread = items or pow2(0, 4), bytes = BYTES,
  }
end

return {
  memory { backend = "copy", bytes = BYTES },
  block({ "direct", "vectorized", "striped", "transpose" }, "none", INTEGERS),
  block({ "transpose", "vectorized" }, "block_scan", ALL),
  block({ "transpose", "vectorized" }, "block_scan", "i32", 32),
  block("transpose", "custom", ALL),
  block("transpose", {
    "atomics_no_collision", "atomics_inter_warp_collision", "atomics_inter_block_collision",
  }, "i32"),
}
