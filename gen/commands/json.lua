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
local text = require("core.text")

---@param start string
---@return boolean
local function is_ours(start)
  return start:sub(1, #benchmarks.START) == benchmarks.START
end

---@param all Dataset[]
---@param output string
---@param name_format string
local function write_files(all, output, name_format)
  local folders, names, paths = {}, {}, {}
  for i, dataset in ipairs(all) do
    local folder = labels.unique_slug(folders, dataset.device, dataset.device)
    names[i] = ("%s/%s/%s.json"):format(output, folder, dataset.family.name)
    paths[i] = destination.path_of(names[i], is_ours) or owned.refuse(names[i], "TO")
  end
  for i, dataset in ipairs(all) do
    local content, count, failed = benchmarks.of(dataset, name_format)
    fs.write(paths[i], content)
    local left_out = failed > 0 and ("; left out %s"):format(text.count(failed, "failed point")) or ""
    print(("%s: %s%s"):format(names[i], text.count(count, "benchmark"), left_out))
  end
end

return function()
  local name_format, given = settings.get("NAME_FORMAT") or "json", settings.get("TO")
  if not benchmarks.NAME_FORMATS[name_format] then
    local hint = spelling.suggest(name_format, lists.sorted_keys(benchmarks.NAME_FORMATS))
    fail.with("unknown NAME_FORMAT=%s; %s", name_format, hint)
  end
  local output = given and settings.resolve(given) or settings.work .. "/results/json"
  if not destination.is_standard_output(given) and fs.kind(output) and not fs.is_folder(output) then
    fail.with("%s is not a folder; TO= names one, which gets a file for each device and family", output)
  end
  local all = datasets.of_settings()
  if #all == 0 then
    fail.with("there are no results yet; run `make -j matrix` first")
  end
  if not destination.is_standard_output(given) then
    write_files(all, output, name_format)
  elseif all[2] then
    fail.with("TO=- takes one family on one device, not %d; pick one with ONLY='family=... gpu_name=...'", #all)
  else
    io.write((benchmarks.of(all[1], name_format)))
  end
  for _, remark in ipairs(staleness.remarks(all)) do
    io.stderr:write("wavemill: ", remark, "\n")
  end
end
