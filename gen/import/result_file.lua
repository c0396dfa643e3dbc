-- Reads a CSV of results, ours or the published harness's, into checked rows.

local all_columns = require("matrix.columns")
local decode = require("import.decode")
local fail = require("core.fail")
local families = require("matrix.families")
local foreign = require("import.foreign")
local fs = require("core.fs")
local input = require("import.input")
local lists = require("core.lists")
local numbers = require("import.numbers")
local sheet = require("import.sheet")

local STATUSES = { "ok", "skipped", "wrong", "timeout", "crashed", "build_failed" }
local MAX_BYTES = 1 << 29

local result_file = {}

---@class ResultFile
---@field name string for messages
---@field family Family
---@field rows Row[] in the file's order; an axis that does not apply has no cell
---@field unknown string[] the axes that the file has no column for

---@param family Family
---@param columns table<string, boolean>
---@return string[] missing the columns without which its rows cannot be read
---@return integer known how many of its columns there are
local function fit(family, columns)
  local missing, known = {}, 0
  local label = all_columns.label(family)
  local name_column = label and not columns.backend and label or "backend"
  for _, column in ipairs(lists.concat(family.leading_columns, { family.metric, name_column })) do
    if not columns[column] and not lists.contains(missing, column) then
      missing[#missing + 1] = column
    end
  end
  for _, column in ipairs(all_columns.of(family)) do
    known = known + (columns[column] and 1 or 0)
  end
  return missing, known
end

---@param parsed Sheet
---@return Family
local function family_of(parsed)
  local fits, kernel = {}, families.maker.of_sheet(parsed)
  if kernel then
    return kernel
  end
  for i, name in ipairs(families.names()) do
    local missing, known = fit(families.get(name), parsed.columns)
    -- Without some of its axes, a file's columns may fit two families; its first backend then decides.
    local has_backend = lists.contains(families.get(name).axis.backend.choices, (parsed.rows[1] or {}).backend)
    fits[i] = { name = name, missing = missing, score = known + (has_backend and 0.5 or 0) - #missing / 100 }
  end
  table.sort(fits, function(a, b)
    return a.score > b.score or a.score == b.score and a.name < b.name
  end)
  local best, second = fits[1], fits[2]
  if second and second.score == best.score then
    -- Where one family only adds columns to the other's, and the file has none of them, it is the other's.
    for i, pair in ipairs({ { best, second }, { second, best } }) do
      local own, wider = all_columns.of(families.get(pair[1].name)), all_columns.of(families.get(pair[2].name))
      if #own < #wider and #lists.without(own, wider) == 0 then
        best, second = fits[i], fits[3]
      end
    end
  end
  if #best.missing > 0 then
    local message = "these look like %s rows, but the header lacks %s"
    fail.at(parsed.file, parsed.header_line, message, best.name, table.concat(best.missing, ", "))
  elseif second and second.score == best.score then
    fail.at(parsed.file, parsed.header_line, "the columns fit both %s and %s rows", best.name, second.name)
  end
  return families.get(best.name)
end

---@param family Family
---@param columns table<string, boolean>
---@return string[]
local function numeric_columns(family, columns)
  local numeric = {}
  for _, column in ipairs(all_columns.of(family)) do
    local axis = family.axis[column]
    local is_text = axis and (axis.text or axis.choices and not axis.numbers) or all_columns.IS_TEXT[column]
    if columns[column] and not is_text and column ~= all_columns.label(family) then
      numeric[#numeric + 1] = column
    end
  end
  return numeric
end

---@param family Family
---@return table<string, string> backend names, by their labels in lower case
local function backends_by_label(family)
  local names = {}
  for _, name in ipairs(family.axis.backend.choices) do
    names[assert(families.backend(family, name)).label:lower()] = name
  end
  return names
end

---Whether a cell already has its one spelling, by axis and cell.
---@type table<Axis, table<string, boolean>>
local is_settled = lists.memo(function(axis)
  return lists.memo(function(cell)
    return cell:find("^[1-9]%d*$") ~= nil or lists.contains(axis.choices or {}, cell)
  end)
end)

---Gives each axis its one spelling.
---@param family Family
---@param row Row
---@param columns table<string, boolean>
---@return string? problem
local function settle_axes(family, row, columns)
  for _, axis in ipairs(family.axes) do
    local name = axis.name
    local cell = row[name]
    if cell and not axis.text and not is_settled[axis][cell] then
      local whole = (axis.numbers or not axis.choices) and numbers.whole(cell)
      if not whole and axis.fraction then
        if not tonumber(cell) then
          return ("%s is %s, not a number"):format(name, cell)
        end
        cell = tostring(tonumber(cell))
      elseif not whole and not axis.choices then
        return ("%s is %s, not a whole number with all its digits"):format(name, cell)
      end
      local lower = cell:lower()
      cell = whole or lower ~= cell and lists.contains(axis.choices, lower) and lower or cell
      row[name] = cell ~= axis.absent and cell or nil
    elseif not cell and axis.assumed then
      row[name] = axis.assumed(row)
    elseif not cell and columns[name] and not (axis.applies or axis.optional) and row.imported ~= "1" then
      local has_default = type(axis.default) ~= "function" and axis.default ~= nil
      if axis.required or has_default and not row.key then
        return name .. " is empty"
      end
    end
  end
end

---@param family Family
---@param row Row
---@param figures string[] the columns that must be numbers
---@return string? problem
local function settle_figures(family, row, figures)
  row.status = row.status and row.status:lower()
  if not lists.contains(STATUSES, row.status) then
    return ("status is %s, not one of %s"):format(row.status or "empty", table.concat(STATUSES, ", "))
  end
  for _, column in ipairs(figures) do
    local number = row[column] == nil and 0 or tonumber(row[column])
    if not number or number < 0 or number == math.huge then
      return ("%s is %s, not a number of zero or more"):format(column, row[column])
    end
  end
  if row.status ~= "ok" then
    for _, rate in ipairs(family.rates) do
      row[rate] = nil
    end
  elseif not row[family.metric] then
    return ("status is ok, but %s is empty"):format(family.metric)
  end
end

---@param path string
---@param shown string
---@return string text
local function text_of(path, shown)
  local problem = foreign.binary(fs.read(path, 16) or "")
  local content = problem and "" or decode(path, shown)
  problem = problem or foreign.text(content)
  return problem and fail.at(shown, 1, "%s", problem) or content
end

---Gives a status to a row of a file that has no such column.
---@param family Family
---@param row Row
---@param is_published boolean its harness writes only rows that ran
local function infer_status(family, row, is_published)
  if row.verdict == "violation" then
    row.status = "wrong"
  elseif is_published or row[family.metric] then
    row.status, row.verdict = "ok", row.verdict or "unverified"
  else
    row.status, row.reason = "skipped", row.reason or "the file has no status column, and this row has no result"
  end
  row.imported = is_published and "1" or row.imported
end

---A row that an earlier version imported unchecked must not make the whole CSV unreadable.
---@param family Family
---@param row Row
---@param was_imported boolean
---@return string? problem
local function contradiction_in(family, row, was_imported)
  local problem = family.contradiction and family.contradiction(row)
  if problem and was_imported then
    row.status, row.reason = "wrong", problem
    return settle_figures(family, row, {})
  end
  return problem
end

---@param path string
---@param shown string its name in messages
---@return ResultFile
function result_file.read(path, shown)
  local parsed = sheet.parse(input.as_file(path, shown, MAX_BYTES, function(file)
    return text_of(file, shown)
  end), shown)
  local family, columns = family_of(parsed), parsed.columns
  local numeric = numeric_columns(family, columns)
  numbers.make_plain(parsed, numeric)

  local label_column, named = all_columns.label(family), backends_by_label(family)
  local figures = lists.concat(family.rates, { "spread_pct", "repeat_spread_pct", "samples", "started_at" })
  local is_published = not columns.status and not columns.backend
  if is_published then
    figures = lists.without(numeric, lists.sorted_keys(family.axis))
  end
  for n, row in ipairs(parsed.rows) do
    local label = label_column and row[label_column]
    row.backend = row.backend or label and (named[label:lower()] or label)
    if not columns.status then
      infer_status(family, row, is_published)
    end
    local problem = not row.gpu_name and "gpu_name is empty"
      or not row.backend and "the backend's name is empty"
      or settle_axes(family, row, columns)
      or settle_figures(family, row, figures)
      or contradiction_in(family, row, row.imported == "1" and not is_published)
    for _, column in ipairs(is_published and family.leading_columns or {}) do
      if not problem and not row[column] and not (family.axis[column] or {}).applies then
        problem = column .. " is empty; is the file cut short?"
      end
    end
    if problem then
      fail.at(shown, parsed.lines[n], "%s", problem)
    end
  end

  local unknown = {}
  for _, axis in ipairs(family.axes) do
    if not columns[axis.name] and axis.name ~= "backend" then
      unknown[#unknown + 1] = axis.name
    end
  end
  return { name = shown, family = family, rows = parsed.rows, unknown = unknown }
end

return result_file
