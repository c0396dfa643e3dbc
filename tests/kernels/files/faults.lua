return {
  kernel {
    name = "twice", file = "faults.cu", reference = "faults.c",
    params = {
      FAULT = { "none", "off", "unwritten", "after", "before", "input", "later", "hang", "crash", "broken", "huge" },
      BLOCK = { 64, 2048 },
    },
    where = function(p) return p.BLOCK == 64 or p.FAULT == "none" end,
    block = function(p) return p.BLOCK end,
    grid = 2,
    args = { output("f32", 128), input("f32", 128), i32(128) },
    time_limit_ms = 5,
  },
}
