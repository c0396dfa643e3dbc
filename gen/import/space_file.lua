-- Reads a measured space: a CSV with a row for each point, which holds its parameters and then `ms`.

local decode = require("import.decode")
local fail = require("core.fail")
local grid = require("search.grid")
local input = require("import.input")
local lists = require("core.lists")
local numbers = require("import.numbers")
local sheet = require("import.sheet")

local METRIC = "ms"
local MAX_BYTES = 1 << 26

---@class MeasuredSpace: Space
---@field header string as the file has it
---@field lines table<string, string> each point's row as the file has it, by name
---@field merits table<string, number> by name, of the points that did not fail

---@param parsed Sheet
---@return string[] columns
---@return Value[][] parameters the values of each
local function parameters_of(parsed)
  local columns, parameters = {}, {}
  for i = 1, lists.index(parsed.order, METRIC) - 1 do
    local column, values, seen = parsed.order[i], {}, {}
    for _, row in ipairs(parsed.rows) do
      local value = tonumber(row[column] or "") or row[column] or ""
      values[#values + 1], seen[value] = not seen[value] and value or nil, true
    end
    if values[2] then
      columns[#columns + 1], parameters[#columns + 1] = column, grid.in_order(values)
    end
  end
  return columns, parameters
end

---@param path string
---@param shown string its name in messages
---@return MeasuredSpace
return function(path, shown)
  local lines, content = {}, input.as_file(path, shown, MAX_BYTES, function(file)
    return decode(file, shown)
  end)
  for line in (content .. "\n"):gmatch("(.-)\n") do
    lines[#lines + 1] = line
  end
  local parsed = sheet.parse(content, shown, METRIC)
  if not parsed.rows[1] then
    fail.with("%s has a header but no rows", shown)
  end
  numbers.make_plain(parsed, { METRIC })
  local columns, parameters = parameters_of(parsed)
  local space = { names = columns, parameters = parameters, places = {}, lines = {}, merits = {} }
  space.header = lines[parsed.header_line]
  local indexes = grid.indexes(parameters)
  for n, row in ipairs(parsed.rows) do
    local place, ms = {}, tonumber(row[METRIC] or "")
    for i, column in ipairs(columns) do
      place[i] = indexes[i][tonumber(row[column] or "") or row[column] or ""]
    end
    local name = table.concat(place, " ")
    if row[METRIC] and not (ms and ms > 0) then
      fail.at(shown, parsed.lines[n], "ms is %s; it must be above zero, or empty for a failed point", row[METRIC])
    elseif space.lines[name] then
      fail.at(shown, parsed.lines[n], "an earlier row has the same parameters, which are the columns before ms")
    end
    space.places[n], space.lines[name], space.merits[name] = place, lines[parsed.lines[n]], ms and 1 / ms
  end
  function space.name_of(place)
    local name = table.concat(place, " ")
    return space.lines[name] and name
  end
  return space
end
