-- The rows that charts, rankings and comparisons start from: one for each point, by device.

local choice = require("store.choice")
local fail = require("core.fail")
local families = require("matrix.families")
local filter = require("matrix.filter")
local fs = require("core.fs")
local lists = require("core.lists")
local repeats = require("store.repeats")
local result_file = require("import.result_file")
local settings = require("core.settings")
local text = require("core.text")
local views = require("report.analysis.views")

---One family's rows on one device.
---@class Dataset
---@field family Family
---@field device string its name for a reader
---@field is_cpu boolean
---@field rows Row[] each with the cell `device`
---@field wrong Row[] all the wrong rows of the device that were not stale when saved, whatever ONLY keeps

local HEAD_BYTES = 1 << 14

local datasets = {}

---The status, in a report, of a row that ran, but that nothing has shown to be right.
datasets.UNCHECKED = "unchecked"

---A key that is equal for rows that agree in these columns.
---@param row Row
---@param columns string[]
---@return string
function datasets.key(row, columns)
  local cells = {}
  for i = 1, #columns do
    cells[i] = row[columns[i]] or ""
  end
  return table.concat(cells, "\0")
end

---Splits rows by these columns, in order of first appearance.
---@param rows Row[]
---@param columns string[]
---@return Row[][]
function datasets.group(rows, columns)
  -- A tree of tables, one level a column, is much faster than a key of text for each row.
  local groups, root, depth = {}, {}, #columns
  for _, row in ipairs(rows) do
    local group = root
    for i = 1, depth do
      local cell = row[columns[i]] or ""
      group[cell] = group[cell] or {}
      group = group[cell]
    end
    if not group[1] then
      groups[#groups + 1] = group
    end
    group[#group + 1] = row
  end
  return groups
end

---@param family Family
---@param ... string[] axes to leave out
---@return string[]
function datasets.axes(family, ...)
  local names = {}
  for i, axis in ipairs(family.axes) do
    names[i] = axis.name
  end
  return lists.without(names, lists.concat(...))
end

---@param rows Row[]
---@param columns string[]
---@return string[] varying those in which the rows differ
function datasets.varying(rows, columns)
  local varying = {}
  for _, column in ipairs(columns) do
    local first = rows[1] and rows[1][column]
    for i = 2, #rows do
      if rows[i][column] ~= first then
        varying[#varying + 1] = column
        break
      end
    end
  end
  return varying
end

---@param row Row
---@param axes string[]
---@return string words such as "capacity=4096 threads=512", as ONLY takes them
function datasets.words(row, axes)
  local words = {}
  for _, axis in ipairs(axes) do
    words[#words + 1] = row[axis] and axis .. "=" .. row[axis]
  end
  return table.concat(words, " ")
end

---@param rows Row[] of one device
---@param file ResultFile
---@return Row[] rows for each point, the median of its newest series of repeats
local function one_of_each(rows, file)
  local chosen, older, family = {}, 0, file.family
  for i, twins in ipairs(datasets.group(rows, datasets.varying(rows, datasets.axes(family)))) do
    chosen[i] = twins[1]
    if twins[2] then
      local series = repeats.series(twins, family)
      chosen[i], older = repeats.combine(series[#series], family), older + (series[2] and 1 or 0)
    end
  end
  if older > 0 then
    local message = "%s has rows from several builds or setups for %s; only the newest are used"
    fail.warn(message, file.name, text.count(older, "point"))
  end
  return chosen
end

---@param row Row
---@return string
local function device_of(row)
  local name = row.gpu_name:gsub("%c", " ")
  return row.platform == "cpu" and name .. " (cpu)" or not row.platform and name .. " (imported)" or name
end

---@param file ResultFile
---@param files ResultFile[] all that were read with it, any of whose axes ONLY may name
---@return Row[] rows those that ONLY asks for
function datasets.kept(file, files)
  local only, kept = filter.of_settings(files, { "gpu_name", "platform" }), {}
  for _, row in ipairs(file.rows) do
    if (not only or only.keeps(file.family, row)) then
      kept[#kept + 1] = row
    end
  end
  return kept
end

---Splits those rows by device.
---@param file ResultFile
---@param files ResultFile[]
---@return Dataset[]
local function of_file(file, files)
  local found = {}
  for i, rows in ipairs(datasets.group(datasets.kept(file, files), { "gpu_name", "platform" })) do
    local device, wrong = device_of(rows[1]), {}
    for _, row in ipairs(file.rows) do
      if row.status == "wrong" and row.stale ~= "1" and device_of(row) == device then
        wrong[#wrong + 1] = row
      end
    end
    for _, row in ipairs(rows) do
      row.device = device
    end
    found[i] = {
      family = file.family,
      device = device,
      is_cpu = rows[1].platform == "cpu",
      rows = one_of_each(rows, file),
      wrong = wrong,
    }
  end
  return found
end

---@param given string a CSV file, or a folder with a FAMILY.csv for each family
---@return Dataset[]
function datasets.read(given)
  local path, found = settings.find(given), {}
  if not fs.is_folder(path) then
    local file = result_file.read(path, given)
    return of_file(file, { file })
  end
  local leading, others = {}, {}
  for _, name in ipairs(families.names()) do
    table.insert(views.of(families.get(name)).leads and leading or others, name)
  end
  local names, files = lists.concat(leading, others), {}
  for _, file in ipairs(fs.list(path)) do
    local name = file:match("^([%w_-]+)%.csv$")
    local start = name and not lists.contains(names, name) and fs.kind(path .. "/" .. file) == "file"
      and fs.read(path .. "/" .. file, HEAD_BYTES) or ""
    if name and families.maker.owns_csv(name, start) then
      names[#names + 1] = name
    end
  end
  for _, name in ipairs(names) do
    local file = "/" .. name .. ".csv"
    files[#files + 1] = fs.exists(path .. file) and result_file.read(path .. file, given .. file) or nil
  end
  for _, file in ipairs(files) do
    found = lists.concat(found, of_file(file, files))
  end
  return found
end

---Takes the times from the rows that their family objects to, so that no ranking and no chart can use them.
---@param dataset Dataset
local function withhold_unchecked(dataset)
  local family, timed = dataset.family, {}
  for _, row in ipairs(family.objection and dataset.rows or {}) do
    if row[family.metric] and row.stale ~= "1" then
      timed[#timed + 1] = row
    end
  end
  for _, rivals in ipairs(datasets.group(timed, views.of(family).workload)) do
    for _, row in ipairs(rivals) do
      local objection, may_stand_alone = family.objection(row)
      if objection and (rivals[2] or not may_stand_alone) then
        row.status, row.reason = datasets.UNCHECKED, objection
        for _, rate in ipairs(family.rates) do
          row[rate] = nil
        end
      end
    end
  end
end

---The rows in RESULTS, as they were saved; or else those in WORK, judged against today's files.
---@return Dataset[]
function datasets.of_settings()
  local given, own = settings.get("RESULTS"), settings.work .. "/results"
  if not given and not fs.is_folder(own) then
    return {}
  end
  local found = datasets.read(given or own)
  if #found == 0 and settings.get("ONLY") then
    fail.with("no row matches ONLY=%s", settings.get("ONLY"))
  end
  for _, dataset in ipairs(given and {} or found) do
    choice.mark_stale(dataset.family, dataset.rows)
  end
  for _, dataset in ipairs(found) do
    withhold_unchecked(dataset)
  end
  return found
end

return datasets
