-- `make export` of the histogram. docs/families.md explains the fields.

local streaming = require("matrix.streaming")

return {
  prefix = "wh",
  backend = "tuned",
  name = "wm_histogram",

  ---@param backend Backend
  ---@return string?
  excludes = function(backend)
    return backend.name ~= "tuned" and "only tuned works without a plan, as a library must" or nil
  end,

  ---@param case Case
  ---@return table<string, Value>
  constants = function(case)
    local type = case.point.type
    local is_float, narrow = streaming.is_float(type), streaming.size_of(type) < 4
    return {
      -- Programs spell the two-byte floats in several ways.
      sample_type = is_float and narrow and "void" or streaming.c_type(type),
      level_type = streaming.c_type(not narrow and type or is_float and "f32" or "i32"),
    }
  end,

  ---@param case Case
  ---@param name string
  ---@return string
  summary = function(case, name)
    return ("%s_even, %s_range and %s_histogram, for %s samples"):format(name, name, name, case.point.type)
  end,
}
