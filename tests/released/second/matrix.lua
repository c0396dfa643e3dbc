local function twice(backend, reference, search)
  return kernel {
    name = "twice", file = "faults.cu", backend = backend, problem = backend, reference = reference, search = search,
    params = { FAULT = { "none", 0 }, BLOCK = 64 }, block = 64, grid = 2,
    args = { output("f32", 128), input("f32", 128), i32(128) }, time_limit_ms = 1,
  }
end
return { twice("checked", "faults.c", 2), twice("alone") }
