-- A scratch WORK folder in which a test runs make as a user would.

local fs = require("core.fs")
local shell = require("core.shell")

local Sandbox = {}
Sandbox.__index = Sandbox

-- tests/run.sh deletes the folder afterwards.
function Sandbox.new(name)
  local parent = shell.capture('mktemp -d -p "${WAVEMILL_SCRATCH:-/tmp}"')
  local self = setmetatable({ path = parent .. "/" .. (name or "work"), errors = parent .. "/stderr" }, Sandbox)
  fs.make_folder(self.path)
  return self
end

function Sandbox:write(name, content)
  fs.write(self.path .. "/" .. name, content)
  return self.path .. "/" .. name
end

function Sandbox:read(name)
  return fs.read(self.path .. "/" .. name)
end

function Sandbox:list(folder)
  return fs.list(self.path .. "/" .. folder)
end

-- Copies one of the project's files into the overlay, with `old` replaced by `new`.
function Sandbox:edit(name, old, new, as)
  local content = assert(fs.read(name))
  local first, last = content:find(old, 1, true)
  assert(first, name .. " does not hold: " .. old)
  -- A backend that is copied under a new name takes its Lua along.
  local beside = as and name:find("%.h$") and fs.read((name:gsub("h$", "lua")))
  if beside then
    self:write(as:gsub("h$", "lua"), beside)
  end
  return self:write(as or name, content:sub(1, first - 1) .. new .. content:sub(last + 1))
end

-- Runs a shell command in the project's root. Returns { ok, out, err }.
function Sandbox:run(command)
  local clean = "unset MAKEFLAGS MAKELEVEL MFLAGS MATRIX WORK TESTS; "
  local out, ok = shell.capture(("%s{ %s\n} 2>%s"):format(clean, command, shell.quote(self.errors)))
  return { ok = ok, out = out, err = fs.read(self.errors) }
end

-- Runs a shell command that must succeed, with $box naming the folder.
function Sandbox:shell(command)
  local result = self:run(("box=%s; %s"):format(shell.quote(self.path), command))
  assert(result.ok, command .. " failed:\n" .. result.err)
  return result.out
end

-- Runs `make -s ARGUMENTS` on the cpu platform. A `matrix` is saved as matrix.lua, and stays in use.
function Sandbox:make(arguments, matrix)
  if matrix then
    self.matrix = self:write("matrix.lua", matrix)
  end
  local words = shell.join({ "PLATFORM=cpu", "WORK=" .. self.path, self.matrix and "MATRIX=" .. self.matrix })
  return self:run("make -s " .. words .. " " .. arguments)
end

-- The same, for a run that must succeed. Returns its standard output.
function Sandbox:must(arguments, matrix)
  local result = self:make(arguments, matrix)
  assert(result.ok, ("make %s failed:\n%s\n%s"):format(arguments, result.out, result.err))
  return result.out
end

-- The rows of results/FAMILY.csv, and its columns; read independently of the product's code.
function Sandbox:rows(family)
  local content = assert(self:read("results/" .. family .. ".csv"), "no " .. family .. ".csv")
  content = content:gsub('"([^"]*)"', function(quoted)
    return "\1" .. quoted:gsub(",", "\2"):gsub("\r", "\3") .. "\1"
  end)
  local columns, rows = nil, {}
  for line in content:gmatch("([^\r]*)\r\n") do
    local cells = {}
    for raw in (line .. ","):gmatch("(.-),") do
      local cell = (raw:match("^\1(.*)\1$") or raw):gsub("\1\1", '"'):gsub("\2", ","):gsub("\3", "\r")
      cells[#cells + 1] = cell
    end
    if columns then
      assert(#cells == #columns, "a row has the wrong number of cells: " .. line)
      rows[#rows + 1] = {}
      for i, column in ipairs(columns) do
        rows[#rows][column] = cells[i]
      end
    end
    columns = columns or cells
  end
  return rows, columns
end

return Sandbox
