-- make json

local benchmarks = require("report.output.benchmarks")
local datasets = require("report.analysis.datasets")
local destination = require("core.destination")
local fail = require("core.fail")
local fs = require("core.fs")
local labels = require("report.analysis.labels")
local lists = require("core.lists")
local owned = require("core.owned")
local settings = require("core.settings")
local spelling = require("core.spelling")
local staleness = require("report.analysis.staleness")
local t4 = require("report.output.t4")
local tables = require("report.output.tables")
local text = require("core.text")

---@param start string
---@return boolean
local function is_ours(start)
  return start:sub(1, #benchmarks.START) == benchmarks.START or start:sub(1, #t4.START) == t4.START
end

---@type table<string, { suffix: string, noun: string, of: fun(dataset: Dataset, names: string): string, integer, any }>
local FORMATS = {
  benchmark = { suffix = "", noun = "benchmark", of = benchmarks.of },
  t4 = { suffix = "_T4", noun = "result", of = t4.of },
}

---@param all Dataset[]
---@param output string
---@param format table one of FORMATS
---@param name_format string
local function write_files(all, output, format, name_format)
  local folders, names, paths = {}, {}, {}
  for i, dataset in ipairs(all) do
    local folder = labels.unique_slug(folders, dataset.device, dataset.device)
    names[i] = ("%s/%s/%s%s.json"):format(output, folder, dataset.family.name, format.suffix)
    paths[i] = destination.path_of(names[i], is_ours) or owned.refuse(names[i], "TO")
  end
  for i, dataset in ipairs(all) do
    local content, count, failed = format.of(dataset, name_format)
    fs.write(paths[i], content)
    local left_out = (failed or 0) > 0 and ("; left out %s"):format(text.count(failed, "failed point")) or ""
    print(("%s: %s%s"):format(names[i], text.count(count, format.noun), left_out))
  end
end

return function()
  local name_format, given = settings.get("NAME_FORMAT") or "json", settings.get("TO")
  if not benchmarks.NAME_FORMATS[name_format] then
    local hint = spelling.suggest(name_format, lists.sorted_keys(benchmarks.NAME_FORMATS))
    fail.with("unknown NAME_FORMAT=%s; %s", name_format, hint)
  end
  local asked = settings.get("FORMAT") or "benchmark"
  asked = tables.is_format(asked) and "benchmark" or asked -- as in `make best json FORMAT=markdown`
  local format = FORMATS[asked]
    or fail.with("unknown FORMAT=%s; %s", asked, spelling.suggest(asked, lists.sorted_keys(FORMATS)))
  local output = given and settings.resolve(given) or settings.work .. "/results/json"
  if not destination.is_standard_output(given) and fs.kind(output) and not fs.is_folder(output) then
    fail.with("%s is not a folder; TO= names one, which gets a file for each device and family", output)
  end
  local all = datasets.of_settings()
  if #all == 0 then
    fail.with("there are no results yet; run `make -j matrix` first")
  end
  if not destination.is_standard_output(given) then
    write_files(all, output, format, name_format)
  elseif all[2] then
    fail.with("TO=- takes one family on one device, not %d; pick one with ONLY='family=... gpu_name=...'", #all)
  else
    io.write((format.of(all[1], name_format)))
  end
  for _, remark in ipairs(staleness.remarks(all)) do
    io.stderr:write("wavemill: ", remark, "\n")
  end
end
