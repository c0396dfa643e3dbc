-- Tells a kernel's CSV from a family's, and finds its parameters wherever their columns are.

local all_columns = require("matrix.columns")
local fail = require("core.fail")
local kernel_family = require("kernel.family")
local sheet = require("import.sheet")

local kernel_file = {}

---@param parsed Sheet
---@return string[] params as its rows list them
local function params_of(parsed)
  local params, seen = {}, {}
  for _, row in ipairs(parsed.rows) do
    for param in (row.params or ""):gmatch("[%w_]+") do
      params[#params + 1], seen[param] = not seen[param] and param or nil, true
    end
  end
  return params
end

---Parameters are macros, so their columns get back the spelling that the rows list.
---@param parsed Sheet
---@param param string
---@param reserved table<string, boolean> the family's columns, which no other may stand for
local function respell(parsed, param, reserved)
  local column = sheet.column_name(param)
  if parsed.columns[param] then
    return
  elseif not parsed.columns[column] or reserved[column] then
    fail.at(parsed.file, parsed.header_line, "the header lacks the parameter %s", param)
  end
  parsed.columns[param], parsed.columns[column] = true, nil
  for _, row in ipairs(parsed.rows) do
    row[param], row[column] = row[column], nil
  end
end

---@param parsed Sheet
---@return Family? family if that is a kernel's CSV
function kernel_file.family_of(parsed)
  local name = parsed.columns.problem and parsed.columns.checked_against and (parsed.rows[1] or {}).kernel
  if not name or not name:find("^[%a_][%w_-]*$") then
    return nil
  elseif not parsed.columns.params then
    fail.at(parsed.file, parsed.header_line, "these look like %s rows, but the header lacks params", name)
  end
  local params, reserved = params_of(parsed), {}
  local family = kernel_family.of(name, params)
  for _, column in ipairs(all_columns.of(family)) do
    reserved[column] = true
  end
  for _, param in ipairs(params) do
    respell(parsed, param, reserved)
  end
  return family
end

return kernel_file
