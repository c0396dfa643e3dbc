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
      fail.at(file, line, '"%s" is not one number; write one a line, with no thousands separators, '
        .. "or name a column of the table", cell)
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

---Whether blanks split the cells, as NumPy and R write them. One inside 1 234 splits nothing, unless the user
---asks for a later column or for one of the words.
---@param text string
---@param wanted string?
---@return boolean
local function is_split_by_blanks(text, wanted)
  local balance, judged, is_asked = 0, 0, wanted ~= nil and wanted ~= "1" and wanted:find("^%d+$") ~= nil
  for line in text:gmatch("[^\n]+") do
    local is_remark, words, found = line:find("^%s*# "), 0, 0
    if not is_remark and line:gsub('"[^"]*"', ""):find("[\t;|,]") then
      return false
    end
    for word in line:gsub("^%s*# ", ""):gmatch("%S+") do
      words, found = words + 1, found + (numbers.is_number(word) and 1 or 0)
      is_asked = is_asked or word == wanted and records.trim(line) ~= wanted
    end
    if found > 0 and not is_remark then
      local splits = words > 1 and (found > 1 or wanted) and (is_asked or not numbers.is_number(records.trim(line)))
      balance, judged = balance + (splits and 1 or -1), judged + 1
    end
    if judged == ROWS_TO_JUDGE_BY then
      break
    end
  end
  return balance > 0
end

---@param text string
---@return string text with one tab for each run of blanks between cells
local function tabbed(text)
  return (text:gsub("[^\n]+", function(line)
    local remark, rest = line:match("^ *(# )(.*)")
    local hidden = (rest or line):gsub('"[^"]*"', function(quoted)
      return (quoted:gsub(" ", "\0"))
    end)
    return (remark or "") .. hidden:match("^ *(.*)"):gsub(" +$", ""):gsub(" +", "\t"):gsub("\0", " ")
  end))
end

---The names in a remark right above the first row, where NumPy puts them.
---@param text string
---@param delimiter string
---@param first Record?
---@return Record?
local function remarked_header(text, delimiter, first)
  local lines, above = text:gmatch("([^\n]*)\n"), ""
  for _ = 2, first and first.line or 0 do
    above = lines()
  end
  local remark = above:match("^%s*# (.*)")
  local cells = remark and records.reader(remark .. "\n", delimiter)(1)
  if not (first and cells and #cells == first.width and #cells > 1) then
    return nil
  end
  for i, cell in ipairs(cells) do
    cells[i] = records.trim(cell)
  end
  return { cells = cells, line = first.line - 1, width = #cells }
end

---Stops at a quoted cell that has taken in whole rows, as two stray quotes make one do.
---@param file string
---@param line integer
---@param cells string[]
---@param delimiter string
local function check_quotes(file, line, cells, delimiter)
  ---@param part string
  ---@return integer
  local function splits(part)
    return select(2, part:gsub(delimiter, ""))
  end
  for i, cell in ipairs(cells) do
    local first, last = cell:match("^([^\n]*)\n"), cell:match("\n([^\n]*)$")
    if first and splits(first) == #cells - i and splits(last) == i - 1 and #cells > 1
      and (first .. delimiter .. last):find("%f[^\0" .. delimiter .. "] *[+-]?[.,]?%d") then
      fail.at(file, line, "cell %d is quoted over several lines that look like rows; is its quote a stray one?", i)
    end
  end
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
  text = is_split_by_blanks(text, wanted) and tabbed(text) or text
  local delimiter, rows = records.delimiter(text), {}
  text = text:find("^sep=.\n") and text:sub(6) or text
  each_row(text, delimiter, function(cells, line, width)
    rows[#rows + 1] = { cells = table.move(cells, 1, #cells, 1, {}), line = line, width = width }
    return #rows == ROWS_TO_JUDGE_BY
  end, function() end)
  local numeric = header.numeric_columns(rows)
  local heading = header.find(rows, numeric)
  if not heading or header.has_number(heading, numeric) then
    heading = remarked_header(text, delimiter, rows[1]) or heading
  end
  heading = header.of_numbers(file, rows, numeric, heading, wanted) or heading
    or { line = 0, cells = {}, width = math.huge }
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
  local repeated, has_quotes = table.concat(names, "\n"), text:find('"', 1, true)
  return gather(text, file, delimiter, heading.line, rows, function(cells, line)
    if has_quotes then
      check_quotes(file, line, cells, delimiter)
    end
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
