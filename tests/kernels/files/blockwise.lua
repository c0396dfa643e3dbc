return {
  kernel {
    name = "blockwise", file = "blockwise.cu", reference = "on_device.c",
    params = { CASE = range(1, 10), BY_WARPS = { 0, 1 } },
    block = function(p) return 32 * p.CASE end,
    grid = 1, args = { output("f32", 256), input("f32", 256), i32(256) },
  },
}
