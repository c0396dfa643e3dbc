std = "lua53"
max_line_length = 120
exclude_files = { "build", "generated", "tests/released/*/**" }
files["tests"] = { std = "+busted" }

local matrix = {
  read_globals = {
    "platform", "pow2", "range", "queue", "histogram", "reduce", "memory", "worklist", "bfs", "sssp", "tree",
  },
}
files["gen/matrix.lua"] = matrix
files["gen/matrices"] = matrix
files["tests/matrices"] = matrix

local kernels = { read_globals = { "platform", "pow2", "range", "kernel" } }
for name in ("input output inout scratch constant struct vector bool null i32 u32 i64 u8 f16 f32 f64"):gmatch("%S+") do
  table.insert(kernels.read_globals, name)
end
files["templates/starters/kernel.lua"] = kernels
files["tests/kernels/files"] = kernels
files["examples"] = kernels
