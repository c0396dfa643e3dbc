-- The family that each of a user's kernels is. Its axes are the parameters that its blocks and rows
-- have had, which results/rows/NAME.params lists for the commands that read no matrix.

local arguments = require("kernel.arguments")
local fs = require("core.fs")
local launch = require("kernel.launch")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local source = require("kernel.source")
local streaming = require("matrix.streaming")
local votes = require("kernel.votes")

local FOLDER = settings.work .. "/results/rows"
local HEADER = "wavemill-params 1\n"
local PAST_A_LIMIT = { "uses too much [%a ]*data", "memory %(%d+%) exceeds limit", "nsufficient registers" }

local kernel_family = {}

---@param family Family
---@param row Row
local function complete(family, row)
  local params = {}
  for _, param in ipairs(assert(family.params)) do
    params[#params + 1] = row[param] and param
  end
  row.kernel, row.params = family.name, params[1] and table.concat(params, " ")
  row.kernel_flags = row.kernel_flags and (row.kernel_flags:gsub(launch.BETWEEN_FLAGS, " "))
  if row.status ~= "build_failed" then
    return
  end
  for _, pattern in ipairs(PAST_A_LIMIT) do
    row.status = row.reason:find(pattern) and "skipped" or row.status
  end
  if row.platform == "cpu" and (row.reason:find("declared") or row.reason:find("No such file")) then
    row.reason = row.reason .. "; cpu offers only the part of CUDA and HIP that docs/tuning.md lists"
  end
end

---@param point Point
---@param target Target
---@param backend Backend
---@return number
local function seconds(point, target, backend)
  local bytes = 0
  for _, argument in ipairs(launch.of(backend.kernel, point).args) do
    bytes = bytes + argument.count * arguments.size_of(argument.type)
  end
  return point.time_limit_ms / 1000 + bytes / (target.platform == "cpu" and 4e6 or 3e9)
end

---@param name string
---@return Family
local function new_family(name)
  local family = {
    name = name,
    params = {},
    axes = {
      { name = "backend", text = true, choices = {}, compiled = true },
      { name = "problem", text = true },
      { name = "cache", choices = { "cold", "warm" }, default = "cold" },
      streaming.TIME_LIMIT,
    },
    axis = {},
    leading_columns = { "gpu_name", "backend" },
    columns = { "ms", "gbps", "gflops", "stopped", "checked_against", "output", "kernel", "kernel_flags", "params" },
    rates = { "ms", "gbps", "gflops" },
    metric = "ms",
    better = "lower",
    unit = "ms",
    grouped_by = { "problem" },
    runner = "user_kernel",
    runner_folders = { "runners/streaming" },
    seconds = seconds,
    review = votes,
    declared = {},
    backends = lists.memo(function(backend)
      return { name = backend, label = backend, defaults = {}, axes = {} }
    end),
  }
  for _, axis in ipairs(family.axes) do
    family.axis[axis.name] = axis
  end
  function family.source(point, backend)
    return source.of(family, backend.kernel, point)
  end
  function family.runner_source(point, backend)
    return backend.kernel.reference and source.of_reference(family, backend.kernel, point)
  end
  function family.skip(point, backend)
    return launch.skip_reason(launch.of(backend.kernel, point))
  end
  function family.arguments(point, backend)
    local all = launch.settings(backend.kernel, point)
    all["k.outputs"], all["k.references"] = ("%s/%s.outputs"):format(FOLDER, name), settings.work .. "/build/references"
    return all
  end
  function family.fingerprint(point, backend)
    return (select(2, launch.settings(backend.kernel, point)))
  end
  function family.complete(row)
    complete(family, row)
  end
  return family
end

---@param family Family
---@param params string[]
local function add_params(family, params)
  for _, name in ipairs(params) do
    if not family.axis[name] then
      family.axis[name] = { name = name, text = true, numbers = true, optional = true, compiled = true }
      table.insert(family.params, name)
      table.insert(family.axes, #family.params + 1, family.axis[name])
    end
  end
end

---@type table<string, Family>?
local known

---The kernels that have rows in WORK, and those that a matrix or a CSV has named since.
---@return table<string, Family> by name
function kernel_family.all()
  if not known then
    known = {}
    for _, file in ipairs(fs.list(FOLDER)) do
      local name = file:match("^([%w_-]+)%.params$")
      local content = name and not overlay.find("gen/families/" .. name .. ".lua") and fs.read(FOLDER .. "/" .. file) or ""
      if content:sub(1, #HEADER) == HEADER then
        known[name] = new_family(name)
        for param in content:sub(#HEADER + 1):gmatch("[%w_]+") do
          add_params(known[name], { param })
        end
      end
    end
  end
  return known
end

---@param name string a kernel's; if a family has it, the kernel's rows go under NAME-kernel
---@param params string[]
---@return Family
function kernel_family.of(name, params)
  local all = kernel_family.all()
  name = overlay.find("gen/families/" .. name .. ".lua") and name .. "-kernel" or name
  all[name] = all[name] or new_family(name)
  add_params(all[name], params)
  return all[name]
end

---@type table<Family, integer>
local saved = {}

---Lists a kernel's parameters beside its rows.
---@param family Family
function kernel_family.save(family)
  if family.params and saved[family] ~= #family.params then
    fs.write(("%s/%s.params"):format(FOLDER, family.name), HEADER .. table.concat(family.params, "\n") .. "\n")
    saved[family] = #family.params
  end
end

return kernel_family
