-- One family's rows on one device, as Google Benchmark writes its results in JSON.

local datasets = require("report.analysis.datasets")
local json = require("report.output.json")
local lists = require("core.lists")
local views = require("report.analysis.views")

---What a view may say of a row. All of it is optional.
---@class Benchmark
---@field name? JsonObject the fields of its name, as text
---@field covered? table<string, boolean> the axes that those stand for; the others are added to them
---@field bytes_per_second? number default from the column gbps
---@field items_per_second? number default from a column such as mtasks_per_s

local COUNTERS = {
  "spread_pct", "repeat_spread_pct", "registers", "spill_bytes", "shared_bytes", "occupancy_pct", "energy_j",
}
local SETUP = { "platform", "driver", "compiler", "flags", "commit" }

local benchmarks = {}

---How every file of ours starts.
benchmarks.START = '{\n  "context": {\n    "executable": "wavemill",\n'

---@param fields JsonObject
---@return JsonObject fields with whole numbers as numbers
local function typed(fields)
  local all = {}
  for i, field in ipairs(fields) do
    local value = field[2]
    local is_whole = type(value) == "string" and #value < 16 and (value == "0" or value:find("^[1-9]%d*$"))
    all[i] = { field[1], type(value) == "table" and typed(value) or is_whole and tonumber(value) or value }
  end
  return all
end

---@param fields JsonObject
---@param spell fun(key: string, value: string, is_added: boolean): string
---@param brackets string around nested fields
---@return string
local function joined(fields, spell, brackets)
  local words = {}
  for _, field in ipairs(fields) do
    local value = field[2]
    value = type(value) == "table" and brackets:format(joined(value, spell, brackets)) or value
    words[#words + 1] = value and spell(field[1], value, field.is_added)
  end
  return table.concat(words, ",")
end

---The values of rocPRIM's --name_format.
---@type table<string, fun(fields: JsonObject): string>
benchmarks.NAME_FORMATS = {
  json = function(fields)
    return json.encode(typed(fields))
  end,
  txt = function(fields)
    return "{" .. joined(fields, function(key, value)
      return key .. ":" .. value
    end, "{%s}") .. "}"
  end,
  human = function(fields)
    return joined(fields, function(key, value, is_added)
      return is_added and key .. "=" .. value or value
    end, "<%s>")
  end,
}

---A name depends on its row alone, so that two runs match. It leaves out an axis at the value that rows
---from before that axis count as having.
---@param family Family
---@param row Row
---@param own Benchmark
---@return JsonObject
local function name_of(family, row, own)
  local fields = lists.concat(own.name or { { "lvl", "device" }, { "algo", family.name } })
  for _, axis in ipairs(family.axes) do
    local value = row[axis.name]
    if value and not (own.covered or {})[axis.name] and not views.is_assumed(family, row, axis.name) then
      fields[#fields + 1] = { axis.name, value, is_added = true }
    end
  end
  fields[#fields + 1] = { "caveat", views.caveat(family, row), is_added = true }
  return fields
end

---@param cell string?
---@param factor? number
---@return number? number finite
local function number_of(cell, factor)
  local number = tonumber(cell or "")
  number = number and number * (factor or 1)
  return number and math.abs(number) < math.huge and number or nil
end

---@param family Family
---@param row Row
---@return number? microseconds of one launch or run, or else of one unit of the metric's work
local function time_of(family, row)
  local figure = number_of(row[family.metric])
  local time = figure and (number_of(row.launch_us) or number_of(row.ms, 1e3))
  if figure and not time then
    time = family.better == "lower" and figure * (({ s = 1e6, ms = 1e3, ns = 1e-3 })[family.unit] or 1) or 1e6 / figure
  end
  return time and time < math.huge and time or nil
end

---@param family Family
---@param row Row
---@param index integer
---@param name_format string
---@return JsonObject
local function entry_of(family, row, index, name_format)
  local view, time = views.of(family), time_of(family, row)
  local own = view.benchmark and view.benchmark(row) or {}
  local name = benchmarks.NAME_FORMATS[name_format](name_of(family, row, own)) .. "/manual_time"
  local entry = {
    { "name", name },
    { "family_index", index },
    { "per_family_instance_index", 0 },
    { "run_name", name },
    { "run_type", "iteration" },
    { "repetitions", 1 },
    { "repetition_index", 0 },
    { "threads", 1 },
    { "iterations", math.max(1, math.floor(number_of(row.samples) or 1)) },
    { "real_time", time },
    { "cpu_time", time },
    { "time_unit", "us" },
  }
  local counters = { bytes_per_second = own.bytes_per_second or number_of(row.gbps, 1e9) }
  counters.items_per_second = own.items_per_second
  for _, column in ipairs(lists.concat({ family.metric }, family.rates, COUNTERS)) do
    counters[column] = number_of(row[column])
    counters.items_per_second = counters.items_per_second or column:find("^m%a+_per_s$") and number_of(row[column], 1e6)
  end
  for _, member in ipairs(lists.concat(entry, { { "label" } })) do
    counters[member[1]] = nil
  end
  for _, counter in ipairs(lists.sorted_keys(counters)) do
    entry[#entry + 1] = { counter, number_of(tostring(counters[counter])) }
  end
  entry[#entry + 1] = { "label", table.concat({ views.label(family, row), row.disturbed }, "; disturbed: ") }
  return entry
end

---@param dataset Dataset
---@param rows Row[]
---@return JsonObject
local function context_of(dataset, rows)
  local first, latest = rows[1] or dataset.rows[1], 0
  for _, row in ipairs(rows) do
    latest = math.max(latest, math.min(number_of(row.started_at) or 0, os.time()))
  end
  local context = {
    { "executable", "wavemill" },
    { "date", os.date("!%Y-%m-%dT%H:%M:%S+00:00", math.floor(latest)) },
    { "library_build_type", "release" },
    { "json_schema_version", 1 },
    { "hdp_name", first.gpu_name },
    { "hdp_gcn_arch_name", first.arch or "" },
  }
  for _, column in ipairs(SETUP) do
    local values = {}
    for _, group in ipairs(datasets.group(rows, { column })) do
      values[#values + 1] = group[1][column]
    end
    context[#context + 1] = { column, values[1] and table.concat(values, "; ") }
  end
  return context
end

---Failed points are left out, since compare.py takes an error's time of 0 for a gain of 100%.
---@param dataset Dataset
---@param name_format string
---@return string
---@return integer count of its benchmarks
---@return integer failed how many points failed, or completed nothing
function benchmarks.of(dataset, name_format)
  local rows, failed, entries = {}, {}, {}
  for _, row in ipairs(dataset.rows) do
    if row.stale ~= "1" and row.status ~= "skipped" then
      table.insert(time_of(dataset.family, row) and rows or failed, row)
    end
  end
  for i, row in ipairs(rows) do
    entries[i] = "\n    " .. json.encode(entry_of(dataset.family, row, i - 1, name_format), "    ")
  end
  local context = json.encode(context_of(dataset, rows), "  ")
  local content = ('{\n  "context": %s,\n  "benchmarks": [%s\n  ]\n}\n'):format(context, table.concat(entries, ","))
  return content, #rows, #failed
end

return benchmarks
