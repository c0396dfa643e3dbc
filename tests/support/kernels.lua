-- Sandboxes that hold the files of tests/kernels/files, with the runner of users' kernels built.

local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local Kernels = setmetatable({}, Sandbox)
Kernels.__index = Kernels

local built

-- The text of a matrix with one block of faults.cu; `fields` are added to the usual ones or replace them.
function Kernels.twice(fields)
  return ([[local block = {
    name = "twice", file = "faults.cu", reference = "faults.c", params = { FAULT = "none" }, block = 64, grid = 2,
    args = { output("f32", 128), input("f32", 128), i32(128) }, time_limit_ms = 1,
  }
  for name, value in pairs({ %s }) do block[name] = value or nil end
  return { kernel(block) }]]):format(fields or "")
end

function Kernels.new(name)
  local self = setmetatable(Sandbox.new(name), Kernels)
  local copy = "cp -R %s/. " .. shell.quote(self.path):gsub("%%", "%%%%")
  assert(self:run(copy:format("tests/kernels/files")).ok)
  if not built then
    built = Sandbox.new()
    assert(built:run("cp tests/kernels/files/faults.c* " .. built.path).ok)
    built:must("-j2 build", Kernels.twice())
  end
  assert(self:run(copy:format(built.path)).ok)
  return self
end

-- A column of a kernel's CSV, by the cells of another.
function Kernels:cells(kernel, by, column)
  local found = {}
  for _, row in ipairs(self:rows(kernel)) do
    found[row[by]] = assert(row[column], column)
  end
  return found
end

-- Saves floats as NumPy does.
function Kernels:write_npy(name, values, header)
  header = (header or "{'descr': '<f4', 'fortran_order': False, 'shape': (%d,), }"):format(#values)
  header = header .. (" "):rep(117 - #header) .. "\n"
  self:write(name, "\147NUMPY\1\0" .. string.pack("<s2" .. ("f"):rep(#values), header, table.unpack(values)))
end

return Kernels
