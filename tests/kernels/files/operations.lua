local FAULTS = { "none", "lost_launch", "past_end", "error", "thrown", "wide", "cached", "side_stream", "forgot" }

return {
  kernel {
    name = "faulty", file = "operations.cu", params = { FAULT = FAULTS }, time_limit_ms = 1,
    args = { output("f32", 100), input("f32", 100), scratch("f32", 100), i32(100) },
  },
  kernel {
    name = "faulty", entry = "steady", file = "operations.cu", baseline = true, time_limit_ms = 1,
    args = { i32(100), input("f32", 100), output("f32", 100) },
  },
}
