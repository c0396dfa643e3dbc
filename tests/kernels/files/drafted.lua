return {
  kernel {
    name = "drafted", file = "drafted.cu", reference = "on_device.c", params = { CASE = range(1, 24) },
    block = 64, grid = 1, args = { output("f32", 256), input("f32", 256), i32(256) },
  },
}
