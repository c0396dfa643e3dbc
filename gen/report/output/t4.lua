-- One family's rows on one device, in the Auto-Tuning Association's T4 format.

local json = require("report.output.json")
local lists = require("core.lists")

local INVALIDITY = {
  ok = "correct", wrong = "correctness", unchecked = "correctness", timeout = "timeout", build_failed = "compile",
  crashed = "runtime", skipped = "constraints",
}
local UNITS = { gbps = "GB/s", gflops = "GFLOP/s", energy_j = "J", power_w = "W" }

local t4 = {}

---How every file of ours starts.
t4.START = '{\n  "metadata": {\n    "autotuner": "wavemill",\n'

---@param cell string?
---@return number? number finite, and written in decimal
local function number_of(cell)
  local number = (cell or ""):find("^[-%d.e+]+$") and tonumber(cell)
  return number and math.abs(number) < math.huge and number or nil
end

---@param family Family
---@param row Row
---@return JsonObject
local function result_of(family, row)
  local configuration, measurements, started = {}, json.list(), number_of(row.started_at)
  local objective = family.metric == "ms" and "time" or family.metric
  for _, axis in ipairs(family.axes) do
    configuration[#configuration + 1] = { axis.name, number_of(row[axis.name]) or row[axis.name] }
  end
  local others = lists.without(lists.sorted_keys(UNITS), { family.metric })
  for _, column in ipairs(lists.concat({ family.metric }, others)) do
    local is_objective, value = column == family.metric, number_of(row[column])
    local name, unit = is_objective and objective or column, is_objective and family.unit or UNITS[column]
    measurements[#measurements + 1] = value and { { "name", name }, { "value", value }, { "unit", unit } }
  end
  local invalidity = INVALIDITY[row.status] or "runtime"
  return {
    { "timestamp", started and os.date("!%Y-%m-%d %H:%M:%S+00:00", math.floor(math.min(started, os.time()))) },
    { "configuration", configuration },
    { "objectives", json.list(objective) },
    { "times", { { "runtimes", json.list(number_of(row.ms)) } } },
    { "invalidity", invalidity },
    { "correctness", invalidity == "correct" and 1 or 0 },
    { "measurements", measurements },
    { "reason", row.reason },
  }
end

---@param dataset Dataset
---@return string
---@return integer count of its results
function t4.of(dataset)
  local results = json.list()
  for _, row in ipairs(dataset.rows) do
    results[#results + 1] = row.stale ~= "1" and result_of(dataset.family, row) or nil
  end
  local metadata = { { "autotuner", "wavemill" }, { "device", dataset.device }, { "timeunit", "milliseconds" } }
  return json.encode({ { "metadata", metadata }, { "schema_version", "1.0.0" }, { "results", results } }, "") .. "\n",
    #results
end

return t4
