-- CSV as RFC 4180 has it.

local csv = {}

---@param cell string
---@return string
local function quote(cell)
  if cell:find('[",\r\n]') then
    return '"' .. cell:gsub('"', '""') .. '"'
  end
  return cell
end

---@param columns string[]
---@param rows table<string, string>[]
---@return string
function csv.encode(columns, rows)
  local lines = { table.concat(columns, ",") }
  for n, row in ipairs(rows) do
    local cells = {}
    for i, column in ipairs(columns) do
      cells[i] = quote(row[column] or "")
    end
    lines[n + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\r\n") .. "\r\n"
end

return csv
