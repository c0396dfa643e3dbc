-- Finds a table's delimiter, and splits its text into records.

local DELIMITERS = { "\t", ";", "|", "," }
local LINES_TO_JUDGE_BY = 200

local records = {}

---@param cell string
---@return string
function records.trim(cell)
  if cell:find("\194\160", 1, true) then
    cell = cell:gsub("\194\160", " ")
  end
  return cell:match("^%s*(.*%S)") or ""
end

---The delimiter is the one that most lines have, and have as often as the line above. Wide lines count for
---more than titles do. A comma loses a tie, since it may be a decimal mark.
---@param text string ends with a line feed
---@return string
function records.delimiter(text)
  local scores, above, judged = {}, {}, 0
  for line in text:gmatch("([^\n]*)\n") do
    if judged == LINES_TO_JUDGE_BY then
      break
    elseif line:find("[^%s;|,]") and not line:find("^# ") then
      local marks = line:gsub('"[^"]*"', ""):gsub("[^\t;|,]+", "")
      for _, delimiter in ipairs(DELIMITERS) do
        local count = select(2, marks:gsub(delimiter, ""))
        local weight = count == 0 and 0 or count == above[delimiter] and 2 or 1
        scores[delimiter], above[delimiter] = (scores[delimiter] or 0) + weight * #marks, count
      end
      judged = judged + 1
    end
  end
  local best, best_score = ",", 0
  for _, delimiter in ipairs(DELIMITERS) do
    if (scores[delimiter] or 0) > best_score then
      best, best_score = delimiter, scores[delimiter]
    end
  end
  return text:match("^sep=([\t;|,])\n") or best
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

---@param text string ends with a line feed
---@param delimiter string a line feed, for one cell a line
---@return fun(at: integer): string[]?, integer|string, integer read gives the cells of the record at `at`, where
---the next starts, and its number of lines; or nil and a problem. Its next call may overwrite the cells.
function records.reader(text, delimiter)
  local cells, each_cell = {}, "([^\n" .. delimiter .. "]*)."
  return function(at)
    local content = text:sub(at, (text:find("\n", at, true)))
    if content:find('"', 1, true) then
      local record, outcome = quoted_record(text, at, delimiter)
      local is_one_line = not record or outcome == at + #content
      return record, outcome, is_one_line and 1 or select(2, text:sub(at, outcome - 1):gsub("\n", ""))
    end
    local count = 0
    for cell in content:gmatch(each_cell) do
      count = count + 1
      cells[count] = cell
    end
    for i = #cells, count + 1, -1 do
      cells[i] = nil
    end
    return cells, at + #content, 1
  end
end

return records
