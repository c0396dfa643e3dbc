-- make stale

local datasets = require("report.analysis.datasets")
local fail = require("core.fail")
local fs = require("core.fs")
local lists = require("core.lists")
local result_file = require("import.result_file")
local results = require("store.results")
local settings = require("core.settings")
local shell = require("core.shell")
local tables = require("report.output.tables")
local text = require("core.text")

local DEFAULT = "results/reference"

---@param path string a file, or a folder
---@return string[] suffixes that make it the path of each CSV, at any depth
local function csv_files(path)
  if not fs.is_folder(path) then
    return { "" }
  end
  local found = {}
  for _, name in ipairs(fs.list(path)) do
    local inner = path .. "/" .. name
    local is_wanted = name:find("%.csv$")
      or fs.is_folder(inner) and not select(2, shell.capture("test -L " .. shell.quote(inner)))
    for _, suffix in ipairs(is_wanted and csv_files(inner) or {}) do
      found[#found + 1] = "/" .. name .. suffix
    end
  end
  return found
end

---@param family Family
---@param row Row
---@return "stale"|"unknown"|"current"
local function state_of(family, row)
  if row.stale == "1" or results.is_stale(family, row) then
    return "stale"
  end
  local can_judge = row.template_key and row.platform and lists.contains(family.axis.backend.choices or {}, row.backend)
  return can_judge and "current" or "unknown"
end

---Names some rows as ONLY does: all at once if one axis tells them from the rest, or else part by part.
---@param family Family
---@param some table<Row, boolean>
---@param all Row[]
---@param prefix string words that hold for all
---@return string[][] parts a count and words
local function named(family, some, all, prefix)
  local axes, chosen, parts = datasets.varying(all, lists.concat(datasets.axes(family), { "gpu_name" })), {}, {}
  for _, row in ipairs(all) do
    if some[row] then
      chosen[#chosen + 1] = row
    end
  end
  if #chosen == 0 or #chosen == #all then
    return { chosen[1] and { tostring(#all), prefix == "" and "all" or prefix:sub(1, -2) } }
  end
  for _, axis in ipairs(axes) do
    local values, count = {}, 0
    for _, row in ipairs(chosen) do
      values[row[axis] or ""] = true
    end
    for _, row in ipairs(all) do
      count = count + (values[row[axis] or ""] and 1 or 0)
    end
    if count == #chosen and not values[""] then
      return { { tostring(count), ("%s%s=%s"):format(prefix, axis, table.concat(lists.sorted_keys(values), ",")) } }
    end
  end
  for _, rows in ipairs(axes[1] and datasets.group(all, { axes[1] }) or {}) do
    local word = datasets.words(rows[1], { axes[1] })
    parts = lists.concat(parts, named(family, some, rows, prefix .. (word ~= "" and word .. " " or "")))
  end
  return axes[1] and parts or { { tostring(#chosen), prefix .. "(some runs)" } }
end

---@return boolean passed
return function()
  local given = settings.get("RESULTS") or DEFAULT
  local path, lines = settings.find(given), { { "File", "Rows", "State", "Which" } }
  local counts, total = { stale = 0, unknown = 0, current = 0 }, 0
  local files = {}
  for i, suffix in ipairs(csv_files(path)) do
    files[i] = result_file.read(path .. suffix, given .. suffix)
  end
  for _, file in ipairs(files) do
    local rows, by_state = datasets.kept(file, files), { stale = {}, unknown = {}, current = {} }
    for _, row in ipairs(rows) do
      local state = state_of(file.family, row)
      by_state[state][row], counts[state], total = true, counts[state] + 1, total + 1
    end
    for _, state in ipairs({ "stale", "unknown" }) do
      for _, part in ipairs(named(file.family, by_state[state], rows, "")) do
        lines[#lines + 1] = { file.name, part[1], state, part[2] }
      end
    end
  end
  if total == 0 then
    fail.with("%s has no row to check", given)
  end
  local summary = ("%d of %s stale"):format(counts.stale, text.count(total, "row"))
  if counts.unknown > 0 then
    summary = ("%s; %d unknown, with no key of a template that is here"):format(summary, counts.unknown)
  end
  io.write(lines[2] and tables.render(summary, lines, { [2] = true }) or summary .. "\n")
  return not lines[2]
end
