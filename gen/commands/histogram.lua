-- make histogram. The runner reads the bounds, and the samples once they are raw or text (runners/histogram/count.c).

local fail = require("core.fail")
local families = require("matrix.families")
local fs = require("core.fs")
local input = require("import.input")
local lists = require("core.lists")
local plan = require("run.plan")
local points = require("matrix.points")
local runner = require("run.runner")
local settings = require("core.settings")
local spelling = require("core.spelling")
local streaming = require("matrix.streaming")
local targets = require("run.targets")

local samples = assert(families.support("histogram", "samples"))

local USAGE = 'make histogram FILE=samples.txt TYPE=f32 BINS=10 LOWER=0 UPPER=1, or LEVELS="0 1 10" for the last three'

---@param name string
---@return string
local function required(name)
  local value = (settings.get(name) or ""):match("^%s*(.-)%s*$")
  if value == "" then
    fail.with("%s= is missing; write %s", name, USAGE)
  elseif value:find("%c") then
    fail.with("%s= holds a tab, a line break or another control character", name)
  end
  return value
end

---@return string
local function type_name()
  local name = required("TYPE")
  local types = families.get("histogram").axis.type.choices --[=[@as string[]]=]
  if not lists.contains(types, name:lower()) then
    fail.with("unknown TYPE=%s; %s", name, spelling.suggest(name, types))
  end
  return name:lower()
end

---A comma separates levels only where it cannot be a decimal mark.
---@param levels string
---@return string levels split by spaces
local function level_list(levels)
  local list = levels:match("^%s*(.-)%s*$"):gsub(",?%s+", " "):gsub(";", " ")
  return list:find(" ") and list or (list:gsub(",", " "))
end

---@return string[] arguments for the runner
local function bin_arguments()
  local levels = settings.get("LEVELS")
  if levels then
    for _, name in ipairs({ "BINS", "LOWER", "UPPER" }) do
      if settings.get(name) then
        fail.with("LEVELS= replaces BINS=, LOWER= and UPPER=, so leave out %s=", name)
      end
    end
    return { "level_list=" .. level_list(levels) }
  end
  required("BINS")
  local bins, most = settings.count("BINS"), families.get("histogram").axis.bins.max
  if bins > most then
    fail.with("BINS=%d is more than the limit of %d", bins, most)
  end
  return { "bins=" .. bins, "lower=" .. required("LOWER"), "upper=" .. required("UPPER") }
end

---@param file SampleFile
---@param bins string[]
---@param scratch { samples: string, counts: string }
local function count(file, bins, scratch)
  local too_large = samples.too_large(file)
  local own = too_large and fail.with("%s", too_large) or samples.prepare(file, scratch.samples)
  own.counts = scratch.counts

  local target = targets.to_run()
  -- The size only sets how long the runner may take.
  local size = math.min(math.max(fs.size(file.path), 1 << 24), streaming.BYTES.max)
  local values = { backend = "tuned", type = file.type, bytes = size }
  local jobs = plan.jobs(points.of_values("histogram", values, target), target)
  if not plan.build(jobs, { is_quiet = true }) then
    fail.with("the histogram does not compile")
  end
  jobs[1].arguments = lists.concat(jobs[1].arguments, bins)
  for _, setting in ipairs(lists.sorted_keys(own)) do
    table.insert(jobs[1].arguments, setting .. "=" .. own[setting])
  end

  local outcome
  runner.run(jobs, target, function(_, row)
    outcome = row
  end)
  if outcome.status ~= "ok" then
    fail.with("%s", outcome.reason)
  end
  io.write(fs.read(scratch.counts) --[[@as string]])
end

return function()
  local name, type, bins = required("FILE"), type_name(), bin_arguments()
  local scratch = {
    samples = fs.partial_name(settings.work .. "/build/histogram-input"),
    counts = fs.partial_name(settings.work .. "/build/histogram-counts"),
  }
  local finished, problem = xpcall(input.as_file, fail.describe, settings.resolve(name), name, samples.MOST_BYTES,
    function(path)
      count({
        path = path, name = name, type = type, channels = 1, is_raw = name:lower():find("%.bin$") ~= nil,
        column = settings.get("COLUMN"), column_option = "COLUMN=",
      }, bins, scratch)
    end)
  os.remove(scratch.samples)
  os.remove(scratch.counts)
  if not finished then
    error(problem, 0)
  end
end
