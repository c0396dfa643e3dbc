-- Numbers as spreadsheets write them, turned into plain ones. A file has one decimal mark; a cell
-- such as 1,234 is read by the mark that the file's other cells show.

local fail = require("core.fail")
local memo = require("core.lists").memo

local find = string.find

local OTHER_MARK = { ["."] = ",", [","] = "." }
---What the point of 1.234 shows, by the delimiter. Between commas it shows nothing, but raises no doubt.
local POINT_SHOWS = { ["\n"] = ".", [";"] = "?", ["\t"] = "?", ["|"] = "?" }

local numbers = {}

---@param cell string
---@return string? digits with their `.` and `,`; nil if the cell is no number
---@return string? sign
---@return string? exponent
local function split(cell)
  local bare = cell:gsub("\226\136\146", "-"):gsub("\226\128[\175\137\153]", " "):gsub("(%d)[ '](%d%d%d)", "%1%2")
  bare = bare:gsub("(%d)[ '](%d%d%d)", "%1%2")
  local sign, digits, exponent = bare:match("^([+-]?)([%d.,]+)(.*)$")
  if digits and digits:find("%d") and (exponent == "" or exponent:find("^[eE][+-]?%d+$")) then
    return digits, sign == "-" and "-" or "", exponent
  end
end

---@param cell string
---@return boolean whether it is a number in any spelling, NaN and the infinities included
function numbers.is_number(cell)
  local word = cell:lower():match("^[+-]?(%a+)$")
  return word == "nan" or word == "inf" or word == "infinity" or split(cell) ~= nil
end

---@param digits string
---@param exponent string
---@return string? mark the decimal mark, "?" if it could be either, or nil if there is none
local function mark_shown(digits, exponent)
  local first, last = digits:match("[.,]"), digits:match("([.,])%d*$")
  if first ~= last then
    return last
  elseif digits:find("[.,].*[.,]") then
    return OTHER_MARK[last]
  end
  return exponent == "" and digits:find("^[1-9]%d?%d?[.,]%d%d%d$") and "?" or last
end

---@param digits string
---@param mark string
---@return string? plain nil if its groups are not of three digits
local function ungroup(digits, mark)
  local whole, fraction = digits:match("^([^" .. mark .. "]*)[" .. mark .. "]?(%d*)$")
  if not whole or whole:find("%D") and not whole:gsub("%D%d%d%d", ""):find("^%d%d?%d?$") then
    return nil
  end
  return (whole == "" and "0" or whole:gsub("%D", "")) .. (fraction ~= "" and "." .. fraction or "")
end

---@class Sighting
---@field line integer
---@field column string
---@field cell string

---What a file's cells have shown of its decimal mark.
---@class Survey
---@field file string
---@field delimiter string
---@field seen table<string, Sighting> the first cell to show ".", "," or "?"

---@param survey Survey
---@param cell string
---@param line integer
---@param column string
function numbers.see(survey, cell, line, column)
  local seen = survey.seen
  if find(cell, ",", 1, true) or not seen["."] and find(cell, ".", 1, true) then
    local digits, _, exponent = split(cell)
    local mark = digits and mark_shown(digits, exponent or "")
    if mark == "?" and not find(cell, ",", 1, true) then
      mark = POINT_SHOWS[survey.delimiter]
    end
    if mark and not seen[mark] then
      seen[mark] = { line = line, column = column, cell = cell }
    end
  end
end

---@param survey Survey
---@return Sighting? doubt a cell such as 1,234, if no other settles it
function numbers.doubt(survey)
  return not survey.seen["."] and not survey.seen[","] and survey.seen["?"] or nil
end

---@param survey Survey
---@return string mark
function numbers.decimal_mark(survey)
  local dot, comma, either = survey.seen["."], survey.seen[","], numbers.doubt(survey)
  if dot and comma then
    local message = "%s is %s, with a decimal comma, but %s at line %d is %s, with a decimal point"
    fail.at(survey.file, comma.line, message, comma.column, comma.cell, dot.column, dot.line, dot.cell)
  elseif either then
    local message = "%s is %s, and nothing shows whether that has decimals or thousands; "
      .. "save the file with commas between cells and no thousands separators"
    fail.at(survey.file, either.line, message, either.column, either.cell)
  end
  return comma and "," or "."
end

---@param cell string
---@param mark string
---@return string plain with a decimal point and no grouping; a word stays
function numbers.plain(cell, mark)
  local digits, sign, exponent = split(cell)
  local plain = digits and ungroup(digits, mark)
  return plain and sign .. plain .. exponent or cell
end

---Makes each number in these columns plain.
---@param sheet Sheet
---@param columns string[]
function numbers.make_plain(sheet, columns)
  local survey, see = { file = sheet.file, delimiter = sheet.delimiter, seen = {} }, numbers.see
  for n, row in ipairs(sheet.rows) do
    for i = 1, #columns do
      local cell = row[columns[i]]
      if cell then
        see(survey, cell, sheet.lines[n], columns[i])
      end
    end
  end
  local mark = numbers.decimal_mark(survey)
  local is_plain = mark == "." and "^%d+%.?%d*$" or "^%d+$"
  local plain_form = memo(function(cell)
    return numbers.plain(cell, mark)
  end)
  local above = {} -- each column's last plain cell, which the next row mostly repeats
  for _, row in ipairs(sheet.rows) do
    for i = 1, #columns do
      local cell = row[columns[i]]
      if cell and cell ~= above[i] then
        if find(cell, is_plain) then
          above[i] = cell
        else
          row[columns[i]] = plain_form[cell]
        end
      end
    end
  end
end

---@param cell string plain
---@return string? whole its one spelling as a whole number; nil if it is none, or has lost digits
function numbers.whole(cell)
  local decimals, exponent = cell:match("^%d+%.?(%d*)[eE]%+?(%d+)$")
  if exponent and #decimals < tonumber(exponent) then
    return nil
  end
  local whole = cell:find("^%-?%d") and math.tointeger(tonumber(cell) or 0.5)
  return whole and tostring(whole) or nil
end

return numbers
