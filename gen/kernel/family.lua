-- The family that a user's kernel is. Its axes are the parameters that its blocks and rows have had.

local columns = require("matrix.columns")
local finals = require("kernel.finals")
local judge = require("kernel.judge")
local kernel_view = require("kernel.view")
local leaders = require("kernel.leaders")
local lists = require("core.lists")
local manifests = require("store.manifests")
local operation = require("kernel.operation")
local overlay = require("core.overlay")
local present = require("kernel.present")
local problem = require("kernel.problem")
local races = require("kernel.races")
local request = require("kernel.request")
local settings = require("core.settings")
local source_of = require("kernel.source")
local streaming = require("matrix.streaming")
local unread = require("kernel.unread")

---@class KernelFamily: Family
---@field params string[]
---@field sizes string[]

local PAST_A_LIMIT = { "uses too much [%a ]*data", "memory %(%d+%) exceeds limit", "nsufficient registers" }
---A point runs on each set of inputs, and the reference on each and on copies that are a little off.
local TIMED_STEPS = 200
---Nothing tells how much a kernel computes for each byte.
local TIMEOUT_FACTOR = 100

local kernel_family = {}

---@param point Point
---@param backend Backend
---@return Row
local function cells_of(point, backend)
  local kernel, spelt = backend.kernel, {}
  local self = operation.of(kernel, point)
  for _, param in ipairs(kernel.params) do
    local value = tostring(point[param])
    if tonumber(value) and tostring(math.tointeger(tonumber(value))) ~= value then
      spelt[#spelt + 1] = param .. "=" .. value
    end
  end
  return {
    kernel = kernel.family_name,
    params = kernel.params[1] and table.concat(kernel.params, " "),
    param_text = spelt[1] and table.concat(spelt, " "),
    sizes = kernel.sizes[1] and table.concat(kernel.sizes, " "),
    baseline = kernel.is_baseline and "1" or nil,
    kernel_flags = self.flags[1] and table.concat(self.flags, " "),
    wk_data = self.problem.data,
    wk_is_named = kernel.field("problem", point) and "1",
  }
end

---@param row Row
local function complete(row)
  if row.status ~= "ok" and (row.wk_during or "") ~= "" then
    row.reason = ("%s, %s"):format(row.reason, row.wk_during)
  end
  row.wk_during = nil
  row.is_provisional = finals.is_cut_short(row) and "1" or row.is_provisional
  if row.status ~= "build_failed" then
    return
  end
  for _, pattern in ipairs(PAST_A_LIMIT) do
    row.status = row.reason:find(pattern) and "skipped" or row.status
  end
  local lacks_header = row.reason:find("No such file") or row.reason:find("file not found")
  if row.baseline and (row.platform == "cpu" or lacks_header) then
    row.status, row.reason = "skipped", "this baseline does not compile here: " .. row.reason
  elseif row.platform == "cpu" and (row.reason:find("declared") or row.reason:find("No such file")) then
    row.reason = row.reason .. "; cpu offers only the part of CUDA and HIP that docs/cpu.md lists"
  end
end

---@param point Point
---@param target Target
---@param backend Backend
---@return number
local function seconds(point, target, backend)
  local bytes = 0
  for _, operand in ipairs(problem.of(backend.kernel, point).operands) do
    bytes = bytes + operand.count * streaming.size_of(operand.type)
  end
  if target.platform == "cpu" then
    return point.time_limit_ms / 1e3 + bytes / 3e7
  end
  -- Most points are steady long before their time limit.
  return point.time_limit_ms / 5e3 + bytes / 1e10
end

---Python may be missing where the points run, so under Slurm, or when a run only builds, its results are made now.
---@param jobs Job[]
local function check_built(jobs)
  unread.refuse(jobs)
  for _, job in ipairs((settings.get("SLURM") or arg[1] == "build") and jobs or {}) do
    request.prepare(operation.of(job.backend.kernel, job.point), job.helpers)
  end
end

---Lets a function of an operation be a hook of the family.
---@param act fun(self: Operation, target: Target): any
---@return fun(point: Point, backend: Backend, target: Target): any
local function hook(act)
  return function(point, backend, target)
    return act(operation.of(backend.kernel, point), target)
  end
end

---@param name string
---@param params string[]
---@param sizes string[]
---@return KernelFamily
local function new_family(name, params, sizes)
  local family = {
    name = name,
    params = params,
    sizes = sizes,
    manifests = { params = params, sizes = sizes[1] and sizes },
    axes = { { name = "backend", text = true, choices = {}, compiled = true, is_unsent = true } },
    axis = {},
    leading_columns = { "gpu_name", "backend" },
    columns = {
      "ms", "gbps", "gflops", "stopped", "checked_against", "output", "kernel", "kernel_flags", "params", "param_text",
      "input_sets", "sizes", "baseline", "timed", "copy_pct", "draft",
    },
    rates = { "ms", "gbps", "gflops", "copy_pct" },
    metric = "ms",
    better = "lower",
    unit = "ms",
    grouped_by = lists.concat({ "problem" }, sizes),
    runner = "user_kernel",
    runner_folders = { "runners/streaming", "runners/user_kernel/problem" },
    timed_steps = TIMED_STEPS,
    timeout_factor = TIMEOUT_FACTOR,
    seconds = seconds,
    source = hook(source_of),
    skip = hook(operation.skip_reason),
    arguments = hook(request.settings),
    fingerprint = hook(request.key),
    helpers = hook(request.helpers),
    cells = cells_of,
    complete = complete,
    check_built = check_built,
    waits_for_all = unread.is_suspect,
    pace = leaders.pace,
    on_row = leaders.note,
    objection = judge.objection,
    declared = {},
    backends = lists.memo(function(backend)
      return { name = backend, label = backend, defaults = {}, axes = {} }
    end),
  }
  for i, param in ipairs(params) do
    family.axes[i + 1] =
      { name = param, text = true, numbers = true, optional = true, compiled = true, is_unsent = true }
  end
  for _, size in ipairs(sizes) do
    table.insert(family.axes, { name = size, max = math.maxinteger, optional = true, is_unsent = true })
  end
  family.axes = lists.concat(family.axes, {
    { name = "problem", text = true, is_unsent = true },
    { name = "cache", choices = { "cold", "warm" }, default = "cold" },
    streaming.TIME_LIMIT,
  })
  for _, axis in ipairs(family.axes) do
    family.axis[axis.name] = axis
  end
  function family.judge(rows)
    return judge.rows(family, rows)
  end
  function family.is_outdated(row, fingerprint)
    return present.is_outdated(family, row, fingerprint)
  end
  function family.on_run(file, platform)
    manifests.save(family)
    present.note_run(name, file, platform)
  end
  function family.view()
    return kernel_view(family)
  end
  races.extend(family)
  return family
end

---@type table<string, KernelFamily>
local made = {}

---Equal arguments give the same table, and nothing changes it afterwards.
---@param name string
---@param params string[]
---@param sizes string[] a name that is in both lists has one column
---@return KernelFamily
function kernel_family.of(name, params, sizes)
  local key = table.concat(lists.concat({ name }, params, { "/" }, sizes), " ")
  made[key] = made[key] or new_family(name, params, lists.without(sizes, params))
  return made[key]
end

---@param name string a kernel's
---@return string name of its family, which has -kernel at its end if a file describes one of that name
function kernel_family.name_for(name)
  return overlay.find("gen/families/" .. name .. ".lua") and name .. "-kernel" or name
end

---What no parameter can be called: the columns, a row's other cells, and a name that ONLY takes.
kernel_family.RESERVED = lists.concat(columns.of(new_family("", {}, {})), {
  "device", "setup", "reads", "inputs", "fingerprint", "family", "is_provisional",
})

return kernel_family
