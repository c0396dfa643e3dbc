local n = platform == "cpu" and 256 or 4096

return {
  kernel {
    name = "transpose", file = "naive.cu", entry = "naive", baseline = true,
    block = { 32, 8 },
    grid = { n // 32, n // 8 },
    args = { output("f32", n * n), input("f32", n * n), i32(n) },
    reference = "reference.c",
    problem = n .. " x " .. n,
    bytes = 8 * n * n,
  },
}
