-- A sum whose functions take no stream, and whose only size is far from most that it is called with.
return {
  kernel {
    name = "sum", file = "plain_sum.cu", entry = "plain_sum", params = { BLOCK = { 64, 256 } }, sizes = { n = 5000 },
    args = function(p) return { output("f32", 1), input("f32", p.n), scratch("f32", 16384), i32(p.n) } end,
  },
  kernel {
    name = "sum", file = "plain_sum.cu", entry = "on_stream", params = { BLOCK = 1 }, sizes = { n = 5000 },
    args = function(p) return { output("f32", 1), input("f32", p.n), scratch("f32", 16384), i32(p.n) } end,
  },
}
