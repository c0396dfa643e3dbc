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

return grid
