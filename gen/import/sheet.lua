-- A CSV file's rows by column name, whatever stands above its header.

local csv = require("store.csv")
local fail = require("core.fail")
local foreign = require("import.foreign")
local lists = require("core.lists")
local records = require("import.records")

local trim = records.trim

local MAX_LINES_ABOVE_HEADER = 100
---Every results file has this column, so it marks the header.
local MARK = "gpu_name"

local sheet = {}

---@param heading string such as " GPU Name"
---@return string column such as "gpu_name"
function sheet.column_name(heading)
  return (trim(heading):lower():gsub("^#%s*", ""):gsub("[%s_-]+", "_"))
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
  -- Headings that would get one name, such as CACHE and cache, stay as they are spelt.
  for i, column in ipairs(columns) do
    if counts[column] > 1 then
      columns[i] = trim(cells[i])
    end
  end
  return lists.contains(columns, mark) and #cells > (mark == MARK and 2 or 1) and columns or nil
end

---@param text string
---@param delimiter string
---@param mark string
---@return { at: integer, line: integer }?
local function find_header(text, delimiter, mark)
  local at = 1
  for line = 1, MAX_LINES_ABOVE_HEADER do
    local content = text:match("^[^\n]*\n", at)
    if not content then
      break
    elseif as_header(records.reader(content, delimiter)(1) or {}, mark) then
      return { at = at, line = line }
    end
    at = at + #content
  end
end

---Trims cells and takes off formula guards, remembering each answer: most cells are repeats.
---@return table<string, string|false> false for an empty cell
local function cleaner()
  return lists.memo(function(cell)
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
  local delimiter = records.delimiter(text)
  local start = find_header(text, delimiter, mark)
    or fail.at(file, 1, "%s", text:find("%S") and no_header or "the file is empty")
  local at, line = start.at, start.line
  local self = { file = file, delimiter = delimiter, columns = {}, header_line = line, rows = {}, lines = {} }
  local read, clean, columns = records.reader(text, delimiter), cleaner(), {}
  while at <= #text do
    local record, outcome, lines = read(at)
    local cells, next_at = record or fail.at(file, line, "%s", outcome), outcome --[[@as integer]]
    local may_be_header = text:sub(at, next_at - 1):lower():find(mark == MARK and "name" or mark, 1, true)
    local header = may_be_header and as_header(cells, mark)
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
