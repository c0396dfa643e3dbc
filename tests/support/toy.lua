-- Sandboxes that hold the toy family of tests/farm/toy, on the cpu platform or on mock GPUs.

local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local Toy = setmetatable({}, Sandbox)
Toy.__index = Toy

local RUNTIME_LIBRARIES = { "libcudart.a", "libamdhip64.a" }

local built = {}

-- The start of a script for RUN_UNDER that is to act on runners alone.
Toy.PASS_PROBE = 'case $1 in */probe-*) exec "$@" ;; esac\n'

-- The text of a matrix with one block.
function Toy.block(axes)
  return ("return { toy { %s } }"):format(axes)
end

-- With nothing built.
function Toy.cold(name)
  local self = setmetatable(Sandbox.new(name), Toy)
  self:shell('cp -R tests/farm/toy/. "$box"')
  return self
end

-- Building the runner takes most of a test's time, so each spec file does that once.
local function warm(self, kind, settings)
  if not built[kind] then
    self:must("-j2 build " .. settings, Toy.block('backend = "one", size = 99'))
    built[kind] = Sandbox.new().path
    self:shell('rm -r "$box/generated" "$box/build/modules"; cp -R "$box/build" ' .. shell.quote(built[kind]))
  end
  self:shell(('cp -R %s/build "$box"'):format(shell.quote(built[kind])))
  return self
end

function Toy.new(name)
  return warm(Toy.cold(name), "cpu", "")
end

-- Its `settings` choose the platform and give it `cards`, a letter for each card's model.
function Toy.on_gpus(platform, cards)
  local self = Toy.cold()
  if not built.libraries then
    built.libraries = Sandbox.new()
    for _, library in ipairs(RUNTIME_LIBRARIES) do
      built.libraries:write(library, "!<arch>\n")
    end
  end
  self:shell('mkdir "$box/runners/gpu"; cp tests/farm/mocks/gpu_runtime.c "$box/runners/gpu/device.c"')
  self:write("runners/gpu/memory.c", "typedef int none;\n")
  self:write("runners/gpu/resources.c", "typedef int none;\n")
  local compiler = "sh " .. shell.capture("pwd") .. "/tests/farm/mocks/gpu_compiler.sh"
  self.settings = shell.join({
    "PLATFORM=" .. platform, "NVCC=" .. compiler, "HIPCC=" .. compiler, "LDFLAGS=-L" .. built.libraries.path,
    "MOCK_CARDS=" .. cards,
  }) .. " "
  return warm(self, platform, self.settings)
end

-- The shell command that Sandbox:make would run.
function Toy:command(arguments)
  local words = { "make", "-s", "PLATFORM=cpu", "WORK=" .. self.path, "MATRIX=" .. self.path .. "/matrix.lua" }
  return shell.join(words) .. " " .. arguments
end

-- The points that the runner has started so far, as "backend input n".
function Toy:log()
  local lines = {}
  for line in (self:read("toy.log") or ""):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

-- The cells of the CSV's rows in these columns, a row's joined by spaces.
function Toy:cells(...)
  local found = {}
  for n, row in ipairs(self:rows("toy")) do
    local cells = {}
    for i, column in ipairs({ ... }) do
      cells[i] = assert(row[column], column)
    end
    found[n] = table.concat(cells, " ")
  end
  return found
end

-- The names of the finished row files.
function Toy:row_files()
  local files = {}
  for _, file in ipairs(self:list("results/rows/toy")) do
    files[#files + 1] = file:match(".*%.row$")
  end
  return files
end

-- Whether any two of these rows were measured at the same time.
function Toy.overlap(rows)
  table.sort(rows, function(a, b)
    return tonumber(a.started_at) < tonumber(b.started_at)
  end)
  for i = 2, #rows do
    if tonumber(rows[i].started_at) < tonumber(rows[i - 1].ended_at) then
      return true
    end
  end
  return false
end

-- Starts a command in a process group of its own, as a terminal would, and returns its handle.
function Toy:start(command)
  local script = "unset MAKEFLAGS MAKELEVEL MFLAGS; echo $$; exec " .. command .. " 2>&1 </dev/null"
  local pipe = assert(io.popen("exec env --default-signal=INT setsid -w sh -c " .. shell.quote(script)))
  local group = assert(tonumber(pipe:read("l")))
  return {
    signal = function(name)
      self:run(("kill -s %s -- -%d"):format(name, group))
    end,
    -- Returns what it printed, and whether it succeeded.
    finish = function()
      return pipe:read("a"), pipe:close() == true
    end,
  }
end

-- Waits for something that another process brings about.
function Toy.await(what, condition)
  local deadline = os.time() + 60
  while not condition() do
    assert(os.time() < deadline, "gave up waiting for " .. what)
    os.execute("sleep 0.01")
  end
end

return Toy
