-- Splits a CSV file into records, whichever delimiter it has and whatever stands above its header.

local csv = require("store.csv")
local fail = require("core.fail")
local foreign = require("import.foreign")
local memo = require("core.lists").memo

local DELIMITERS = { ",", ";", "\t", "|" }
local MAX_LINES_ABOVE_HEADER = 100
---Every results file has this column, so it marks the header.
local MARK = "gpu_name"

local sheet = {}

---@param cell string
---@return string
local function trim(cell)
  if cell:find("\194\160", 1, true) then
    cell = cell:gsub("\194\160", " ")
  end
  return cell:match("^%s*(.*%S)") or ""
end

---@param heading string such as " GPU Name"
---@return string column such as "gpu_name"
function sheet.column_name(heading)
  return (trim(heading):lower():gsub("^#%s*", ""):gsub("[%s_-]+", "_"))
end

---Reads the record at `at`, whose quoted cells may hold delimiters and line ends.
---@param text string ends with a line end
---@param at integer
---@param delimiter string
---@return string[]? cells
---@return integer|string next_or_problem
local function quoted_record(text, at, delimiter)
  local cells, plain = {}, "^([^\n" .. delimiter .. "]*)(.)()"
  repeat
    local opened = text:match('^ *"()', at)
    local cell, after, next_at
    if opened then
      local closed = text:find('"', opened, true)
      while closed and text:byte(closed + 1) == 34 do
        closed = text:find('"', closed + 2, true)
      end
      if not closed then
        return nil, "a quote is never closed; is the file cut short?"
      end
      cell = text:sub(opened, closed - 1):gsub('""', '"')
      after, next_at = text:match("^ *(.)()", closed + 1)
      if after ~= delimiter and after ~= "\n" then
        return nil, ("cell %d goes on after its closing quote"):format(#cells + 1)
      end
    else
      cell, after, next_at = text:match(plain, at)
    end
    cells[#cells + 1], at = cell, next_at
  until after == "\n"
  return cells, at
end

---@param cells string[]
---@param mark string
---@return string[]? columns if these cells are a header
local function as_header(cells, mark)
  local columns, counts = {}, {}
  for i, cell in ipairs(cells) do
    columns[i] = sheet.column_name(cell)
    counts[columns[i]] = (counts[columns[i]] or 0) + 1
  end
  -- A kernel's parameters are macros, so only its case tells CACHE from the column cache.
  for i = 1, counts.params and counts.checked_against and #cells or 0 do
    columns[i] = counts[columns[i]] > 1 and trim(cells[i]) or columns[i]
  end
  return counts[mark] and #cells > (mark == MARK and 2 or 1) and columns or nil
end

---@param text string
---@param mark string
---@return { at: integer, line: integer, delimiter: string }?
local function find_header(text, mark)
  local at = 1
  for line = 1, MAX_LINES_ABOVE_HEADER do
    local content = text:match("^[^\n]*\n", at)
    if not content then
      break
    end
    for _, delimiter in ipairs(DELIMITERS) do
      if as_header(quoted_record(content, 1, delimiter) or {}, mark) then
        return { at = at, line = line, delimiter = delimiter }
      end
    end
    at = at + #content
  end
end

---Trims cells and takes off formula guards, remembering each answer: most cells are repeats.
---@return table<string, string|false> false for an empty cell
local function cleaner()
  return memo(function(cell)
    local clean = cell:find("^[%w.]+$") and cell or csv.unguard(trim(cell))
    return clean ~= "" and clean
  end)
end

---@class Sheet
---@field file string
---@field delimiter string
---@field columns table<string, boolean>
---@field order string[] the columns, as the first header has them
---@field header_line integer
---@field rows Row[] without their empty cells
---@field lines integer[] where each row starts

---@param self Sheet
---@param columns string[]
---@param line integer
local function take_header(self, columns, line)
  local named = {}
  for _, column in ipairs(columns) do
    if named[column] then
      fail.at(self.file, line, "the header names the column %s twice", column)
    end
    named[column] = column ~= "" or nil
  end
  if next(self.columns) == nil then
    self.columns, self.order = named, columns
  end
  for _, pair in ipairs({ { named, self.columns }, { self.columns, named } }) do
    for column in pairs(pair[1]) do
      if not pair[2][column] then
        local message = "this header and the one at line %d differ in their columns; read the two files one by one"
        fail.at(self.file, line, message, self.header_line)
      end
    end
  end
end

---@param self Sheet
---@param columns string[]
---@param cells string[]
---@param clean table<string, string|false>
---@param line integer
local function take_row(self, columns, cells, clean, line)
  local row = {}
  for i = 1, #cells do
    local cell, column = clean[cells[i]], columns[i]
    if cell and not column then
      local message = "%d cells, but the header has %d; does a cell hold a `%s` without quotes?"
      fail.at(self.file, line, message, #cells, #columns, self.delimiter)
    elseif cell and column ~= "" then
      row[column] = cell
    end
  end
  if next(row) == nil then
    return
  end
  for i = #cells + 1, #columns do
    if columns[i] ~= "" then
      fail.at(self.file, line, "only %d of %d cells; is the file cut short?", #cells, #columns)
    end
  end
  self.rows[#self.rows + 1], self.lines[#self.rows + 1] = row, line
end

---@param text string UTF-8, with line feeds
---@param file string for messages
---@param mark? string the column that marks the header, for a file other than results
---@return Sheet
function sheet.parse(text, file, mark)
  local no_header = mark and "no header: no line names the column " .. mark or foreign.NO_HEADER
  text, mark = text .. "\n", mark or MARK
  local start = find_header(text, mark) or fail.at(file, 1, "%s", text:find("%S") and no_header or "the file is empty")
  local at, line, delimiter = start.at, start.line, start.delimiter
  local self = { file = file, delimiter = delimiter, columns = {}, header_line = line, rows = {}, lines = {} }
  local each_cell, clean, columns = "([^\n" .. delimiter .. "]*).", cleaner(), {}
  local cells = {}
  while at <= #text do
    local content = text:sub(at, (text:find("\n", at, true)))
    local next_at, lines = at + #content, 1
    if content:find('"', 1, true) then
      local record, outcome = quoted_record(text, at, delimiter)
      cells = record or fail.at(file, line, "%s", outcome)
      next_at = outcome --[[@as integer]]
      lines = next_at == at + #content and 1 or select(2, text:sub(at, next_at - 1):gsub("\n", ""))
    else
      local count = 0
      for cell in content:gmatch(each_cell) do
        count = count + 1
        cells[count] = cell
      end
      for i = #cells, count + 1, -1 do
        cells[i] = nil
      end
    end
    local header = content:lower():find(mark == MARK and "name" or mark, 1, true) and as_header(cells, mark)
    if header then
      take_header(self, header, line)
      columns = header
    else
      take_row(self, columns, cells, clean, line)
    end
    at, line = next_at, line + lines
  end
  return self
end

return sheet
