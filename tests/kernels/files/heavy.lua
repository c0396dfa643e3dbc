return {
  kernel {
    name = "heavy", file = "heavy.cu", reference = "on_device.c", params = { CASE = range(1, 64) }, search = 20,
    block = function(p) return p.CASE end,
    grid = 1, args = { output("f32", 256), input("f32", 256), i32(256) },
  },
}
