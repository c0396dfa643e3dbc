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
