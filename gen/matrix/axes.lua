-- Axes, and the values that they take.

local lists = require("core.lists")
local spelling = require("core.spelling")

---@alias Value string|number
---@alias Point table<string, any> axis values by name; an axis that does not apply is nil
---@alias Row table<string, string> a result, by column

---@class Axis
---@field name string
---@field choices? string[] the words that it takes; without them or `text`, whole numbers
---@field numbers? boolean it takes whole numbers beside its choices
---@field text? boolean it takes any text
---@field path? boolean that text names a file, from the matrix's folder; a point has it from the user's
---@field fraction? boolean its numbers need not be whole
---@field min? integer default 1
---@field max? integer default 2^31 - 1
---@field power_of_two? boolean
---@field check? fun(value: any): string? says what else is wrong with a value
---@field default? Value|Value[]|fun(point: Point, target: Target): Value|Value[]|nil
---@field assumed? fun(point: Point): string? its value in rows from before the axis was added
---@field required? boolean
---@field applies? fun(point: Point, backend: Backend): boolean? sees the earlier axes only
---@field optional? boolean it applies only to backends that give it a default
---@field compiled? boolean|fun(point: Point): boolean each value makes a source of its own
---@field tag? string its prefix in file names
---@field absent? string its cell where it does not apply; default empty
---@field backends_of? string it takes the names of that family's backends
---@field macro? string the C macro that wmg_backend defines as its value, which makes it compiled
---@field is_added? boolean set on the axes that backends have added to a family
---@field is_unsent? boolean internal: the runner is not told its value
---@field after? string of a backend's own axis: the axis that it follows; default the last

local axes = {}

---@param value any
---@return string
function axes.show(value)
  if type(value) == "string" then
    return ('"%s"'):format(#value > 200 and value:sub(1, 200) .. "..." or value)
  end
  return (type(value) == "table" or type(value) == "function") and "a " .. type(value)
    or tostring(value)
end

---@param axis Axis
---@param value any
---@return string? problem
local function number_problem(axis, value)
  local whole = type(value) == "number" and math.tointeger(value)
  local min, max = axis.min or 1, axis.max or 0x7FFFFFFF
  if type(value) == "number" and (value < min or value > max) then
    return ("%s must be from %d to %d, not %s"):format(axis.name, min, max, whole or value)
  elseif axis.fraction then
    local is_number = type(value) == "number" and value == value
    return not is_number and ("%s must be a number, not %s"):format(axis.name, axes.show(value)) or nil
  elseif not whole then
    return ("%s must be a whole number, not %s"):format(axis.name, axes.show(value))
  elseif axis.power_of_two and whole & (whole - 1) ~= 0 then
    local below = 1 << math.floor(math.log(whole, 2))
    return ("%s must be a power of two, not %d; try %d or %d"):format(axis.name, whole, below, 2 * below)
  end
end

---@param axis Axis
---@param value any
---@return string? problem
function axes.value_problem(axis, value)
  local problem
  if not (axis.choices or axis.text) or axis.numbers and type(value) == "number" then
    problem = number_problem(axis, value)
  elseif type(value) ~= "string" or value:find("%c") or value == "" then
    problem = ("%s must be a word in quotes, not %s"):format(axis.name, axes.show(value))
  elseif axis.choices and not lists.contains(axis.choices, value) then
    problem = ("unknown %s %s; %s"):format(axis.name, axes.show(value), spelling.suggest(value, axis.choices))
      .. (axis.numbers and ", or a number without quotes" or "")
  end
  return problem or axis.check and axis.check(value) or nil
end

return axes
