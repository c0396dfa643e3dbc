-- One column of numbers from a table or a list. Each comes out plain, on the line that it had, so that
-- whoever parses it can name that line.

local fail = require("core.fail")
local header = require("import.header")
local lists = require("core.lists")
local numbers = require("import.numbers")
local records = require("import.records")

local ROWS_TO_JUDGE_BY = 200
local SUMMARIES = { total = true, sum = true, mean = true, average = true }
---What word processors and spreadsheets put in text.
local SIGNS = { ["\u{202F}"] = "\u{A0}", ["\u{200B}"] = "", ["\u{2212}"] = "-" }
local LABEL = "the number"

local column = {}

---@param text string
---@return string text with plain signs, and a last line feed in place of any end mark from DOS
local function tidied(text)
  for sign, plain in pairs(SIGNS) do
    if text:find(sign, 1, true) then
      text = text:gsub(sign, plain)
    end
  end
  return (text:byte(-1) == 26 and text:sub(1, -2) or text) .. "\n"
end

---Calls `use` with each record that is neither blank nor a remark, until it returns true.
---@param text string
---@param delimiter string
---@param use fun(cells: string[], line: integer, width: integer): boolean? gets a Record's fields, until its next call
---@param refuse fun(line: integer, problem: string) gets a line that cannot be split, which is then skipped
local function each_row(text, delimiter, use, refuse)
  local read, trim, at, line = records.reader(text, delimiter), records.trim, 1, 1
  while at <= #text do
    local cells, outcome, lines
    -- Without a space after it, # starts a spreadsheet's error value, such as #N/A.
    if not text:find('^[ \t]*#[ \n]', at) then
      cells, outcome, lines = read(at)
    end
    if cells then
      local width = #cells
      for i = 1, width do
        cells[i] = trim(cells[i])
      end
      while cells[#cells] == "" do
        cells[#cells] = nil
      end
      local is_quoted_remark = cells[1] and cells[1]:find("^# ")
      if cells[1] and not is_quoted_remark and use(cells, line, width) then
        return
      end
      at, line = outcome --[[@as integer]], line + lines
    else
      if outcome then
        refuse(line, outcome --[[@as string]])
      end
      at, line = text:find("\n", at, true) + 1, line + 1
    end
  end
end

---@param survey Survey
---@param first_rows Record[] whose other cells may settle a doubt
---@return string mark
local function decimal_mark(survey, first_rows)
  for _, row in ipairs(first_rows) do
    for i, cell in ipairs(row.cells) do
      -- A date such as 01.02.2024 shows nothing.
      if numbers.doubt(survey) and not cell:find("%..*%.") then
        numbers.see(survey, cell, row.line, "cell " .. i)
      end
    end
  end
  local doubt = numbers.doubt(survey)
  if not doubt or doubt.cell:find(",") then
    return numbers.decimal_mark(survey)
  end
  fail.warn("%s:%d: the point in %s is read as a decimal mark; if it marks thousands, save the file without those",
    survey.file, doubt.line, doubt.cell)
  return "."
end

---@param text string
---@param file string
---@param delimiter string
---@param after integer the header's line
---@param first_rows Record[]
---@param pick fun(cells: string[], line: integer): string?
---@return string lines
local function gather(text, file, delimiter, after, first_rows, pick)
  local survey, found = { file = file, delimiter = delimiter, seen = {} }, {}
  each_row(text, delimiter, function(cells, line)
    local cell = line > after and pick(cells, line)
    if cell then
      for skipped = #found + 1, line - 1 do
        found[skipped] = ""
      end
      found[line] = cell
      numbers.see(survey, cell, line, LABEL)
    end
  end, function(line, problem)
    if line > after then
      fail.at(file, line, "%s", problem)
    end
  end)
  local mark = decimal_mark(survey, first_rows)
  local is_plain = mark == "." and "^[%w.+-]*$" or "^[%w+-]*$"
  for line, cell in ipairs(found) do
    if not cell:find(is_plain) then
      found[line] = numbers.plain(cell, mark):gsub("\n", " ")
    end
  end
  return table.concat(found, "\n")
end

---@param text string
---@param file string
---@param after integer the header's line
---@return string lines
local function one_a_line(text, file, after)
  -- A spreadsheet adds empty cells on the right.
  return gather(text:gsub("[,;\t ]+\n", "\n"), file, "\n", after, {}, function(cells, line)
    local cell = cells[1]
    -- With no delimiter to go by, 1 234 and 1,234,567 could be several numbers.
    if cell:find("^[+-]?[%d.]+ [%d .,]*$") or cell:find("^[+-]?%d+,%d+[,.][%d.,]*$") then
      fail.at(file, line, '"%s" is not one number; write one a line, with no thousands separators', cell)
    end
    return cell
  end)
end

---@param text string UTF-8 with line feeds, and one number a line
---@param file string for messages
---@return string lines
function column.of_list(text, file)
  return text:find("^[%w\n.+-]*$") and text or one_a_line(tidied(text), file, 0)
end

---@param cell string
---@return boolean
local function is_summary(cell)
  return cell:find("^[AGMSTagmst]") ~= nil
    and SUMMARIES[cell:lower():gsub("^grand ", ""):gsub("^sub", ""):gsub("s?:?$", "")] == true
end

---@param text string UTF-8 with line feeds
---@param file string for messages
---@param wanted string? a name from the header, or a number from 1; needed if several columns hold numbers
---@param option string how the user names a column, for messages
---@return string lines
function column.of_table(text, file, wanted, option)
  if not wanted and text:find("^[%d\n.eE+-]*$") and not text:find("^%a") then
    return text
  end
  text = tidied(text)
  local delimiter, rows = records.delimiter(text), {}
  text = text:find("^sep=.\n") and text:sub(6) or text
  each_row(text, delimiter, function(cells, line, width)
    rows[#rows + 1] = { cells = table.move(cells, 1, #cells, 1, {}), line = line, width = width }
    return #rows == ROWS_TO_JUDGE_BY
  end, function() end)
  local numeric = header.numeric_columns(rows)
  local heading = header.find(rows, numeric) or { line = 0, cells = {}, width = math.huge }
  local names = heading.cells
  -- A header alone is a table with no numbers yet.
  for i = 1, #rows == 1 and not numeric[1] and #names or 0 do
    numeric[i] = i
  end
  local chosen = header.choose(file, names, numeric, wanted, option)
  -- Right under a single name, a comma is a decimal mark.
  local is_alone = heading.width == 1 and chosen == 1 and (rows[(lists.index(rows, heading) or 0) + 1] or {}).line
    == heading.line + 1
  if is_alone and delimiter == "," and text:find("%d,%d") and not text:find('%d"') then
    return one_a_line(text, file, heading.line)
  end
  local repeated = table.concat(names, "\n")
  return gather(text, file, delimiter, heading.line, rows, function(cells, line)
    if #cells > heading.width then
      fail.at(file, line, "%d cells, but the header has %d; does a cell hold a `%s` without quotes?",
        #cells, heading.width, delimiter)
    elseif is_summary(cells[1]) and cells[1] ~= names[1] then
      fail.at(file, line, '"%s" looks like a summary and not a sample; remove that row', cells[1])
    end
    local is_header = cells[1] == names[1] and table.concat(cells, "\n") == repeated
    return not is_header and cells[chosen] or nil
  end)
end

return column
