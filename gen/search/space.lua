-- A block as a space to search. Its points are made one at a time, and never listed.

local grid = require("search.grid")
local points = require("matrix.points")
local Random = require("search.random")

---How many random points show which axes take a list from their defaults.
local PROBES = 300

---@class BlockSpace: Space
---@field case_of fun(place: integer[]): Case
---@field fixed table<string, Value> the other axes, where they have one value throughout
---@field skipped? string why one of its points cannot run

---The axes that take several values at some point.
---@param block Block
---@param target Target
---@param allows fun(axis: string, value: Value): boolean
---@return table<string, Value[]> values by axis
---@return table<string, Value> fixed the value of each axis that never takes another
local function choices_of(block, target, allows)
  local random, choices, seen, fixed, varies = Random.new(""), {}, {}, {}, {}
  for _ = 1, PROBES do
    points.pick(block, target, function(axis, values)
      if values[2] and not seen[values] then
        seen[values], seen[axis], choices[axis] = true, seen[axis] or {}, choices[axis] or {}
        for _, value in ipairs(values) do
          if not seen[axis][value] and allows(axis, value) then
            choices[axis][#choices[axis] + 1] = value
          end
          seen[axis][value] = true
        end
      end
      varies[axis] = varies[axis] or values[2] ~= nil or (fixed[axis] or values[1]) ~= values[1]
      fixed[axis] = not varies[axis] and values[1] or nil
      return values[random:up_to(#values)]
    end)
  end
  return choices, fixed
end

---@param block Block
---@param target Target
---@param only? Filter
---@return BlockSpace
return function(block, target, only)
  local choices, fixed = choices_of(block, target, function(axis, value)
    return not only or only.allows(axis, value)
  end)
  local space, parameter_of = { names = {}, parameters = {}, fixed = fixed }, {}
  for _, axis in ipairs(block.family.axes) do
    if choices[axis.name] and choices[axis.name][1] then
      table.insert(space.parameters, grid.in_order(choices[axis.name]))
      table.insert(space.names, axis.name)
      parameter_of[axis.name] = #space.parameters
    end
  end
  local holds = setmetatable({}, { __mode = "k" })

  ---@param place integer[]
  ---@return Case?
  local function case_at(place)
    local is_point = true
    local point, backend = points.pick(block, target, function(axis, values)
      local parameter = parameter_of[axis]
      if not values[2] then
        return values[1]
      end
      holds[values] = holds[values] or grid.indexes({ values })[1]
      local value = parameter and space.parameters[parameter][place[parameter]]
      is_point = is_point and holds[values][value] ~= nil
      return is_point and value or values[1]
    end)
    if is_point and points.chosen(block, point) and (not only or only.keeps(block.family, point)) then
      return { family = block.family, backend = backend, point = point, tuple = points.tuple(block.family, point) }
    end
  end

  -- A point that is known to be skipped would only use up the budget.
  function space.name_of(place)
    local case = case_at(place)
    local reason = case and points.skip_reason(case, target)
    space.skipped = reason or space.skipped
    return case and not reason and case.tuple or nil
  end
  function space.case_of(place)
    return assert(case_at(place))
  end
  return space
end
