-- Finds the header of a table whose column names are not known, as the row above its numbers, and picks a column.

local fail = require("core.fail")
local lists = require("core.lists")
local numbers = require("import.numbers")

local header = {}

---@class Record
---@field line integer
---@field cells string[] trimmed, with no empty ones at the end
---@field width integer with those

---@param rows Record[]
---@return integer[] columns in which at least half of the cells are numbers, titles apart
function header.numeric_columns(rows)
  local balance, numeric = {}, {}
  for _, row in ipairs(rows) do
    local votes, has_number = {}, false
    for i, cell in ipairs(row.cells) do
      votes[i] = cell == "" and 0 or numbers.is_number(cell) and 1 or -1
      has_number = has_number or votes[i] == 1
    end
    for i, vote in ipairs(has_number and votes or {}) do
      if vote ~= 0 then
        balance[i] = (balance[i] or 0) + vote
      end
    end
  end
  for _, i in ipairs(lists.sorted_keys(balance)) do
    if balance[i] >= 0 then
      numeric[#numeric + 1] = i
    end
  end
  return numeric
end

---@param cell string
---@return boolean whether it is meant as a number, however badly, or is a spreadsheet's error value
local function stands_for_number(cell)
  return numbers.is_number(cell) or (cell:find("^[+-]?[.,]?%d") or cell:find("^#[%u/0]+[!?]$")
    or cell:find("^#?N/?A$")) ~= nil
end

---@param cells string[]
---@return boolean whether they are pandas's names for unnamed columns: an empty cell, then 0, 1, ...
local function counts_columns(cells)
  for i, cell in ipairs(cells) do
    if cell ~= (i == 1 and "" or tostring(i - 2)) then
      return false
    end
  end
  return true
end

---Of the rows above the numbers, the widest; of several, the first that follows the last gap.
---@param rows Record[] the table's first
---@param numeric integer[]
---@return Record?
function header.find(rows, numeric)
  local found, above = nil, 0
  for n, row in ipairs(rows) do
    local filled, meant, has_number = 0, 0, false
    for _, i in ipairs(numeric) do
      local cell = row.cells[i] or ""
      if cell ~= "" then
        filled, meant = filled + 1, meant + (stands_for_number(cell) and 1 or 0)
        has_number = has_number or numbers.is_number(cell)
      end
    end
    local is_numbering = n == 1 and numeric[1] == 1 and counts_columns(row.cells)
    if filled > 0 and meant == filled and not is_numbering or has_number and found then
      break
    elseif not found or #row.cells > #found.cells or #row.cells == #found.cells and row.line > above + 1 then
      found = row
    end
    above = row.line
  end
  return found
end

---@param cell string?
---@return boolean
local function is_year(cell)
  return (cell or ""):find("^19%d%d$") ~= nil or (cell or ""):find("^20%d%d$") ~= nil
end

---@param row Record
---@param numeric integer[]
---@return integer? step between its whole numbers, if there are several and it is always the same
local function step_of(row, numeric)
  local step, last
  for _, i in ipairs(numeric) do
    local number = (row.cells[i] or ""):find("^%d+$") and math.tointeger(tonumber(row.cells[i]))
    if not number or step and number - last ~= step then
      return nil
    end
    step, last = last and number - last, number
  end
  return step
end

---Whether the first row, which holds numbers, is unlike all those below it in the way that names are.
---@param rows Record[]
---@param numeric integer[]
---@return "names"|"doubtful"|nil
local function likeness_to_names(rows, numeric)
  local first, has_years, all_years, has_whole, has_steps = rows[1], false, true, false, false
  local step = step_of(first, numeric)
  for _, i in ipairs(numeric) do
    all_years = all_years and is_year(first.cells[i])
    for n = 2, #rows do
      local cell = rows[n].cells[i] or ""
      -- A sample of four digits is no surprise among others of three or four.
      has_years = has_years or cell:find("^%d%d%d%d?$") ~= nil
      has_whole = has_whole or cell:find("^[+-]?%d+$") ~= nil
      has_steps = has_steps or step ~= nil and step_of(rows[n], numeric) == step
    end
  end
  if #rows == 1 or #first.cells == 1 then
    return nil
  elseif all_years and step and math.abs(step) == 1 and not has_steps then
    return "names"
  elseif all_years and (not has_years or step and step ~= 0 and #numeric > 2 and not has_steps) then
    return "doubtful"
  end
  local start = first.cells[numeric[1]]
  local counts = step == 1 and not has_steps and (start == "0" or start == "1")
  return counts and (not has_whole or #numeric > 2 and #rows > 3) and "doubtful" or nil
end

---@param row Record
---@param numeric integer[]
---@return boolean
function header.has_number(row, numeric)
  for _, i in ipairs(numeric) do
    if numbers.is_number(row.cells[i] or "") then
      return true
    end
  end
  return false
end

---@param row Record
---@param numeric integer[]
---@return boolean whether it has a name of its own for each of those columns but pandas's index, as no title has
local function names_each(row, numeric)
  local seen = {}
  for _, i in ipairs(numeric) do
    local name = row.cells[i] or ""
    if seen[name] or name == "" and i > 1 then
      return false
    end
    seen[name] = true
  end
  return true
end

---A table's first row of numbers, if it is a header whose names are numbers, such as years. Stops if that is in doubt.
---@param file string for messages
---@param rows Record[] the table's first
---@param numeric integer[]
---@param found Record? by header.find(), which may be only a title
---@param wanted string? the column that the user names
---@return Record?
function header.of_numbers(file, rows, numeric, found, wanted)
  local start = 1
  while rows[start] and (found and rows[start].line <= found.line or not header.has_number(rows[start], numeric)) do
    start = start + 1
  end
  rows = table.move(rows, start, #rows, 1, {})
  local first = rows[1]
  if not first or found and names_each(found, numeric) then
    return nil
  end
  local place = wanted and wanted:find("^%d+$") and tonumber(wanted) or 0
  local likeness = likeness_to_names(rows, numeric)
  if likeness == "names" or lists.contains(first.cells, wanted) and (place < 1 or place > #first.cells) then
    return first
  elseif likeness then
    fail.at(file, first.line, "this line could be a header or samples; remove it if it is a header, "
      .. "or else put a line of names above it")
  end
end

---@param names string[]
---@param wanted string
---@return integer[] columns of that name, or else of that name in another case
local function columns_named(names, wanted)
  local exact, loose = {}, {}
  for i, name in ipairs(names) do
    if name:lower() == wanted:lower() then
      table.insert(name == wanted and exact or loose, i)
    end
  end
  return exact[1] and exact or loose
end

---@param file string for messages
---@param names string[] none if there is no header
---@param numeric integer[]
---@param wanted string? a name, or a number from 1
---@param option string how the user names a column, for messages
---@return integer column
function header.choose(file, names, numeric, wanted, option)
  local choices, labels = {}, {}
  for _, i in ipairs(numeric) do
    local name = names[i] or ""
    if not names[1] or name ~= "" and not name:find("^Unnamed: %d+$") then
      choices[#choices + 1] = i
      labels[#labels + 1] = ('"%s"'):format(#columns_named(names, name) == 1 and name or i)
    end
  end
  local listed = labels[1] and table.concat(labels, ", ") or "none, for no column holds numbers"
  if not wanted then
    if #choices > 1 then
      fail.with("%s has several columns of numbers; name one with %s: %s", file, option, listed)
    end
    return choices[1] or fail.with("no named column of %s holds numbers", file)
  end
  local named, place = columns_named(names, wanted), wanted:find("^%d+$") and tonumber(wanted) or 0
  if #named == 1 then
    return named[1]
  elseif #named == 0 and place > 0 and place <= math.max(#names, numeric[#numeric] or 0) then
    return place --[[@as integer]]
  end
  return fail.with('%s has %s "%s"; the choices are %s', file, named[1] and "several columns" or "no column",
    wanted, listed)
end

return header
