-- Expands a matrix's blocks into points.

local axes = require("matrix.axes")
local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local matrix_file = require("matrix.matrix_file")
local spelling = require("core.spelling")

---A point, with its family and backend.
---@class Case
---@field family Family
---@field backend Backend
---@field point Point
---@field tuple string its axes, as name=value

local points = {}

points.LIMIT = 100000

local NONE = {}

---"name=value", by name and value. Turning numbers into text is most of the cost of a large matrix.
---@type table<string, table<Value, string>>
local spelled = lists.memo(function(name)
  return lists.memo(function(value)
    return name .. "=" .. value
  end)
end)

---The values that an axis takes, given the axes before it.
---@param axis Axis
---@param block Block
---@param point Point
---@param backend Backend?
---@param target Target
---@return Value[]
local function values_of(axis, block, point, backend, target)
  if not backend then
    return block.values.backend
  end
  local default = backend.defaults[axis.name]
  if axis.optional and default == nil or axis.applies and not axis.applies(point, backend) then
    return NONE
  elseif block.values[axis.name] then
    return block.values[axis.name]
  end
  default = default or axis.default
  if type(default) == "function" then
    default = default(point, target)
  end
  return type(default) == "table" and default or { default }
end

---Calls `visit` with each combination, in one table that is reused.
---@param block Block
---@param target Target
---@param visit fun(point: Point, backend: Backend, tuple: string?)
---@param spells? boolean give each its tuple, whose start it shares with its neighbours
local function walk(block, target, visit, spells)
  local point = {}
  ---@param depth integer
  ---@param backend Backend?
  ---@param tuple string?
  local function descend(depth, backend, tuple)
    local axis = block.family.axes[depth]
    if not axis then
      return visit(point, backend --[[@as Backend]], tuple)
    end
    local values = values_of(axis, block, point, backend, target)
    for i = 1, math.max(#values, 1) do
      point[axis.name] = values[i]
      local word = spells and values[i] and spelled[axis.name][values[i]]
      local longer = word and (tuple and tuple .. " " .. word or word) or tuple
      descend(depth + 1, backend or block.backend or families.backend(block.family, point.backend), longer)
    end
    point[axis.name] = nil
  end
  descend(1)
end

---One combination, whatever `where` says of it.
---@param block Block
---@param target Target
---@param choose fun(axis: string, values: Value[]): Value is asked about each axis that has values
---@return Point
---@return Backend
function points.pick(block, target, choose)
  local point, backend = {}, nil
  for _, axis in ipairs(block.family.axes) do
    local values = values_of(axis, block, point, backend, target)
    point[axis.name] = values[1] and choose(axis.name, values)
    backend = backend or block.backend or families.backend(block.family, point.backend)
  end
  return point, backend --[[@as Backend]]
end

---@param family Family
---@param point Point
---@param wanted? fun(axis: Axis): any which axes to show; default all
---@return string tuple such as "backend=sfq capacity=4096"
function points.tuple(family, point, wanted)
  local words, all = {}, family.axes
  for i = 1, #all do
    local name = all[i].name
    local value = point[name]
    if value and (not wanted or wanted(all[i])) then
      words[#words + 1] = spelled[name][value]
    end
  end
  return table.concat(words, " ")
end

---The point that a row was measured at.
---@param family Family
---@param row Row
---@return Point
function points.of_row(family, row)
  local point = {}
  for _, axis in ipairs(family.axes) do
    local cell = row[axis.name]
    if cell and cell ~= "" and cell ~= axis.absent then
      local numeric = axis.numbers or not (axis.choices or axis.text)
      point[axis.name] = numeric and tonumber(cell) or cell
    elseif axis.assumed then
      point[axis.name] = axis.assumed(point)
    end
  end
  return point
end

---@param block Block
---@param point Point
---@return boolean
local function is_kept(block, point)
  if not block.where then
    return true
  end
  local view = setmetatable({}, {
    point = point,
    __index = function(_, name)
      if not block.family.axis[name] then
        local hint = spelling.suggest(tostring(name), lists.sorted_keys(block.family.axis))
        error(('%s has no axis "%s"; %s'):format(block.family.name, name, hint), 2)
      end
      if block.reads then
        block.reads[name] = true
      end
      return block.family.axis[name].path and (block.written or {})[point[name]] or point[name]
    end,
  })
  local answer = matrix_file.call(block.file, block.line, block.where, view)
  if type(answer) == "number" then
    local message = "where returns the number %s, and to Lua every number is true; compare it, as in p.A %% 2 == 0"
    fail.at(block.file, block.line, message, answer)
  end
  return answer and true or false
end

---Whether `where` keeps the point, which is then completed.
---@param block Block
---@param point Point
---@return boolean
function points.chosen(block, point)
  local kept = is_kept(block, point)
  if kept and block.derive then
    block.derive(point)
  end
  return kept
end

---Two blocks with backends of their own may share a point, but must then mean the same by it.
---@param first Case
---@param second Case
---@param block Block the second's
function points.check_twins(first, second, block)
  local fingerprint = first.backend ~= second.backend and first.family.fingerprint
  if fingerprint and fingerprint(first.point, first.backend) ~= fingerprint(second.point, second.backend) then
    local message = "another block has the point %s too, but builds, launches or checks it another way; "
      .. 'give each its own backend = "..." or problem = "..."'
    fail.at(block.file, block.line, message, first.tuple)
  end
end

---@param blocks Block[]
---@param target Target
---@param wanted? fun(family: Family, point: Point): boolean asked about each point that `where` keeps
---@return Case[] cases without repeats, in the file's order
function points.expand(blocks, target, wanted)
  local cases, seen, count = {}, {}, 0
  for _, block in ipairs(blocks) do
    local family = block.family
    seen[family] = seen[family] or {}
    walk(block, target, function(point, backend, tuple)
      count = count + 1
      if count > points.LIMIT then
        local message = "this block takes the matrix past the limit of %d points "
          .. "(counted before `where`); split it into several files, or try some of its points with search = N"
        fail.at(block.file, block.line, message, points.LIMIT)
      end
      if points.chosen(block, point) and (not wanted or wanted(family, point)) then
        local case = { family = family, backend = backend, point = {}, tuple = tuple or points.tuple(family, point) }
        for name, value in pairs(point) do
          case.point[name] = value
        end
        if seen[family][case.tuple] then
          points.check_twins(seen[family][case.tuple], case, block)
        else
          seen[family][case.tuple], cases[#cases + 1] = case, case
        end
      end
    end, not block.derive)
  end
  return cases
end

---@param file string
---@param all Block[] its blocks
---@param target Target
---@param wanted? fun(family: Family, point: Point): boolean
---@return Case[] cases of the blocks without a `search`
---@return Block[] searched the others
function points.of_matrix(file, all, target, wanted)
  local blocks, searched = {}, {}
  for _, block in ipairs(all) do
    table.insert(block.search and searched or blocks, block)
  end
  local has_points = searched[1] ~= nil
  local cases = points.expand(blocks, target, function(family, point)
    has_points = true
    return not wanted or wanted(family, point)
  end)
  if not has_points then
    local cause = blocks[1] and "`where` rejects them all" or "it has no block such as FAMILY { ... }"
    fail.at(file, blocks[1] and blocks[1].line or 1, "the matrix has no points: %s", cause)
  end
  return cases, searched
end

---The cases of one block given in Lua, for commands that need a kernel but have no matrix file.
---@param family_name string
---@param given table<string, Value|Value[]>
---@param target Target
---@return Case[]
function points.of_values(family_name, given, target)
  local family, values = families.get(family_name), {}
  for _, name in ipairs(lists.sorted_keys(given)) do
    local list = given[name]
    if not family.axis[name] then
      fail.with('%s has no axis "%s"; %s', family_name, name, spelling.suggest(name, lists.sorted_keys(family.axis)))
    end
    values[name] = type(list) == "table" and list or { list }
    for _, value in ipairs(values[name]) do
      local problem = axes.value_problem(family.axis[name], value)
      if problem then
        fail.with("%s", problem)
      end
    end
  end
  return points.expand({ { family = family, values = values, file = "", line = 0 } }, target)
end

---The point of another family whose backend this one is built on, if its backend or family `uses` one.
---@param case Case
---@param target Target
---@return Case?
function points.used_by(case, target)
  local uses = case.backend.uses or case.family.uses
  if not uses then
    return nil
  end
  local name, values = uses(case.point)
  if name and not lists.contains(families.names(), name) then
    fail.with('%s uses the unknown family "%s"; %s', case.backend.name, name, spelling.suggest(name, families.names()))
  elseif name and not (values and values.backend) then
    fail.with("%s uses %s, but names no backend of it", case.backend.name, name)
  end
  return name and points.of_values(name, values --[[@as table]], target)[1]
end

---@param case Case
---@param target Target
---@return string? reason why the point cannot run on this target
function points.skip_reason(case, target)
  local family, backend, point = case.family, case.backend, case.point
  for _, axis in ipairs(backend.axes) do
    local problem = point[axis.name] and axes.value_problem(axis, point[axis.name])
    if problem then
      return ("for %s, %s"):format(backend.label, problem)
    end
  end
  local reason = family.skip and family.skip(point, backend, target) or backend.skip and backend.skip(point, target)
  local used = not reason and points.used_by(case, target)
  return reason or used and points.skip_reason(used, target) or nil
end

return points
