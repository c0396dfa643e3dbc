-- The values of a search's parameters.

local grid = {}

---@param values any[] without repeats
---@return any[] ordered the numbers in ascending order, then the words
function grid.in_order(values)
  local ordered = table.move(values, 1, #values, 1, {})
  table.sort(ordered, function(a, b)
    if type(a) ~= type(b) then
      return type(a) == "number"
    end
    return a < b
  end)
  return ordered
end

---@param parameters any[][]
---@return table<any, integer>[] indexes of each parameter's values
function grid.indexes(parameters)
  local indexes = {}
  for i, values in ipairs(parameters) do
    indexes[i] = {}
    for index, value in ipairs(values) do
      indexes[i][value] = index
    end
  end
  return indexes
end

---@param parameters any[][]
---@param place integer[]
---@return boolean
function grid.holds(parameters, place)
  for i, values in ipairs(parameters) do
    if values[place[i]] == nil then
      return false
    end
  end
  return #place == #parameters
end

---@param value any
---@return boolean
function grid.is_power_of_two(value)
  return type(value) == "number" and value >= 1 and 2 ^ math.floor(math.log(value, 2) + 0.5) == value
end

---@param values any[] in order
---@return boolean whether all are numbers from 1 up
function grid.are_sizes(values)
  return type(values[#values]) == "number" and values[1] >= 1
end

return grid
