-- Tells a kernel's CSV from a family's, and finds its parameters wherever their columns are.

local all_columns = require("matrix.columns")
local fail = require("core.fail")
local kernel_family = require("kernel.family")
local lists = require("core.lists")
local sheet = require("import.sheet")

local csv_file = {}

---@param parsed Sheet
---@param column "params"|"sizes"
---@return string[] names as its rows list them
local function names_in(parsed, column)
  local params, seen = {}, {}
  for _, row in ipairs(parsed.rows) do
    for param in (row[column] or ""):gmatch("[%w_]+") do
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

---A spreadsheet or pandas may turn 64 into 64.0, and 2.0 into 2. A file with no column param_text had whole
---floats only among fractions.
---@param parsed Sheet
---@param param string
local function restore_values(parsed, param)
  local has_fraction = false
  for _, row in ipairs(parsed.columns.param_text and {} or parsed.rows) do
    has_fraction = has_fraction or (row[param] or ""):find("%.%d*[1-9]") ~= nil
  end
  for _, row in ipairs(has_fraction and {} or parsed.rows) do
    local cell = row[param]
    row[param] = cell and ((row.param_text or ""):match("%f[%w_]" .. param .. "=(%S+)")
      or cell:match("^(%-?%d+)[.,]0+$") or cell)
  end
end

---@param name string
---@param start string its first bytes
---@return boolean whether NAME.csv has a kernel's header, and holds the kernel that it is named after
function csv_file.is_one(name, start)
  return (start:find("checked_against") and start:find("[,;\t]\"?" .. name:gsub("%-", "%%-") .. "\"?[,;\t]")) ~= nil
end

---@param parsed Sheet
---@return Family? family if that is a kernel's CSV
function csv_file.family_of(parsed)
  local name = parsed.columns.problem and parsed.columns.checked_against and (parsed.rows[1] or {}).kernel
  if not name or not name:find("^[%a_][%w_-]*$") then
    return nil
  elseif not parsed.columns.params then
    fail.at(parsed.file, parsed.header_line, "these look like %s rows, but the header lacks params", name)
  end
  local params, sizes, reserved = names_in(parsed, "params"), names_in(parsed, "sizes"), {}
  local family = kernel_family.of(kernel_family.name_for(name), params, sizes)
  for _, column in ipairs(all_columns.of(family)) do
    reserved[column] = true
  end
  for _, param in ipairs(lists.concat(params, sizes)) do
    respell(parsed, param, reserved)
    restore_values(parsed, param)
  end
  return family
end

return csv_file
