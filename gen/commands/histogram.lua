-- make histogram. The runner reads the samples and the bounds (runners/histogram/count.c).

local decode = require("core.decode")
local fail = require("core.fail")
local families = require("model.families")
local fs = require("core.fs")
local input = require("core.input")
local plan = require("farm.plan")
local points = require("model.points")
local runner = require("farm.runner")
local settings = require("core.settings")
local streaming = require("model.streaming")
local targets = require("farm.targets")
local text = require("core.text")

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
  if not text.contains(streaming.TYPES, name:lower()) then
    fail.with("unknown TYPE=%s; %s", name, text.suggest(name, streaming.TYPES))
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

---@param path string a regular file that holds the samples
---@param name string as the user gave it
---@param type string
---@param bins string[]
local function count(path, name, type, bins)
  local piped = fs.partial_name(settings.work .. "/build/histogram-input")
  local counts_path = fs.partial_name(settings.work .. "/build/histogram-counts")
  local bytes = fs.size(path)
  if not name:lower():find("%.bin$") then
    fs.write(piped, decode(path, name))
    path = piped
  end

  local target = targets.to_run()
  -- The size only sets how long the runner may take.
  local size = math.min(math.max(bytes, 1 << 24), streaming.BYTES.max)
  local cases = points.of_values("histogram", { backend = "tuned", type = type, bytes = size }, target)
  local jobs = plan.jobs(cases, target)
  if not plan.build(jobs, true) then
    fail.with("the histogram does not compile")
  end
  local own = { "file=" .. path, "file_name=" .. name, "counts=" .. counts_path }
  jobs[1].arguments = text.concat(jobs[1].arguments, bins, own)

  local outcome
  runner.run(jobs, target, function(_, row)
    outcome = row
  end)
  local counts = fs.read(counts_path)
  os.remove(counts_path)
  os.remove(piped)
  if outcome.status ~= "ok" then
    fail.with("%s", outcome.reason)
  end
  io.write(counts)
end

return function()
  local name, type, bins = required("FILE"), type_name(), bin_arguments()
  input.as_file(settings.resolve(name), name, streaming.BYTES.max, function(path)
    count(path, name, type, bins)
  end)
end
