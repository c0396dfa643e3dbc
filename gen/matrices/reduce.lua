-- The standard reduce grid: every operation, type and mask, for every backend.

local INTEGERS = { "i32", "u32", "i64", "u64" }

local function block(ops, types)
  return reduce {
    backend = { "sync", "atomic", "vendor" }, op = ops, type = types,
    mask = { "full", "high32", "high16", "high8", "high4", "all_but_one" },
    bytes = platform == "cpu" and 1 << 20 or 128 << 20,
  }
end

return {
  block({ "add", "min", "max", "and", "or", "xor" }, INTEGERS),
  block({ "add", "min", "max" }, { "f16", "f32", "f64" }),
}
