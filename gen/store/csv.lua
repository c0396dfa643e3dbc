-- CSV as RFC 4180 has it.

local csv = {}

---Text that a spreadsheet would run as a formula, after any number of guarding apostrophes.
local FORMULA = "^'*[=+@\t\r-]"

---@param cell string
---@return string
local function quote(cell)
  if cell:find(FORMULA) and not cell:find("^%-%d+%.?%d*$") then
    cell = "'" .. cell
  end
  if cell:find('[",;\t\r\n]') then
    return '"' .. cell:gsub('"', '""') .. '"'
  end
  return cell
end

---Takes off the apostrophe that an encoder puts before text that looks like a formula.
---@param cell string
---@return string
function csv.unguard(cell)
  return cell:byte() == 39 and cell:find(FORMULA) and cell:sub(2) or cell
end

---@param columns string[]
---@return string
function csv.header(columns)
  return table.concat(columns, ",") .. "\r\n"
end

---@param columns string[]
---@return fun(row: table<string, string>): string encode gives a row's line
function csv.encoder(columns)
  local cells, above = {}, {}
  return function(row)
    for i = 1, #columns do
      local cell = row[columns[i]] or ""
      if cell ~= above[i] then
        above[i], cells[i] = cell, quote(cell)
      end
    end
    return table.concat(cells, ",") .. "\r\n"
  end
end

return csv
