-- Finds the families (gen/families/NAME.lua) and their backends (templates/NAME/BACKEND.h).

local fail = require("core.fail")
local text = require("core.text")
local tree = require("core.tree")

---@alias Value string|integer
---@alias Point table<string, any> axis values by name; an axis that does not apply is nil
---@alias Row table<string, string> a result, by column

---@class Axis
---@field name string
---@field choices? string[] the words that it takes; without them or `text`, whole numbers
---@field numbers? boolean it takes whole numbers beside its choices
---@field text? boolean it takes any text
---@field min? integer default 1
---@field max? integer default 2^31 - 1
---@field power_of_two? boolean
---@field check? fun(value: any): string? says what else is wrong with a value
---@field default? Value|Value[]|fun(point: Point, target: Target): Value|Value[]|nil
---@field required? boolean
---@field applies? fun(point: Point, backend: Backend): boolean? sees the earlier axes only
---@field optional? boolean it applies only to backends that give it a default
---@field compiled? boolean|fun(point: Point): boolean each value makes a source of its own
---@field tag? string its prefix in file names
---@field absent? string its cell where it does not apply; default empty

---@class Family
---@field name string
---@field axes Axis[] the first, `backend`, is added here
---@field axis table<string, Axis> the same, by name
---@field leading_columns string[] the CSV's first columns; the remaining axes follow
---@field columns string[] what else its runner reports
---@field rates string[] columns that are empty unless the row is ok
---@field metric string the column that ranks rows
---@field unit string
---@field seconds fun(point: Point, target: Target): number roughly how long a point takes
---@field constants? fun(point: Point, backend: Backend): table<string, Value> more values for m4
---@field skip? fun(point: Point, backend: Backend, target: Target): string? why it cannot run
---@field arguments? fun(point: Point, backend: Backend): table<string, Value> more for the runner
---@field fingerprint? fun(point: Point): string? what else its result depends on
---@field complete? fun(row: Row, backend: Backend) fills the columns that the runner does not
---@field grouped_by? string[] points that agree in these axes are measured one after another
---@field runner_folders? string[] folders of C files that its runner needs beside its own

---What a backend says of itself, in Lua, in a comment that starts with `/* wavemill:`.
---@class Backend
---@field name string
---@field template string
---@field label string its name in results
---@field defaults table<string, any> as Axis.default, by axis
---@field parts? string[]|fun(point: Point): string[] files to insert before it
---@field skip? fun(point: Point, target: Target): string?
---@field [string] any what its family asks for

local families = {}

---@type table<string, Family>
local loaded = {}
---@type table<string, Backend>
local backends = {}

---@return string[]
function families.names()
  return tree.names("gen/families", "lua")
end

---@param chunk function?
---@param problem string?
---@return any
local function run(chunk, problem)
  local succeeded, result = false, problem
  if chunk then
    succeeded, result = pcall(chunk)
  end
  if not succeeded then
    error(type(result) == "table" and result or { message = result, located = true }, 0)
  end
  return result
end

---Runs a Lua file of the tree, which a user may have written.
---@param file string
---@return table
function families.evaluate(file)
  local result = run(load(tree.need(file).content, "@" .. file, "t"))
  return type(result) == "table" and result or fail.at(file, 1, "the file must end with return { ... }")
end

---@param name string
---@return Family
function families.get(name)
  if loaded[name] then
    return loaded[name]
  end
  local file = "gen/families/" .. name .. ".lua"
  local family = families.evaluate(file)
  for _, field in ipairs({ "axes", "leading_columns", "columns", "rates", "metric", "seconds" }) do
    if not family[field] then
      fail.at(file, 1, "a family must return a table with the field `%s`", field)
    end
  end
  local choices = tree.names("templates/" .. name, "h")
  local backend = { name = "backend", choices = choices, required = true, compiled = true }
  family.name, family.unit = name, family.unit or family.metric
  family.axes, family.axis = text.concat({ backend }, family.axes), {}
  for _, axis in ipairs(family.axes) do
    family.axis[axis.name] = axis
  end
  loaded[name] = family
  return family
end

---@param family Family
---@param name string
---@return Backend? backend nil if it has no template
function families.backend(family, name)
  local template = "templates/" .. family.name .. "/" .. name .. ".h"
  if backends[template] or not text.contains(family.axis.backend.choices, name) then
    return backends[template]
  end
  local before, code = tree.need(template).content:match("^(.-)/%* wavemill:(.-)%*/")
  local backend = { name = name, template = template, label = name, defaults = {} }
  if code then
    -- Blank lines stand in for the C above, so that errors name the template's own line.
    code = before:gsub("[^\n]", "") .. code:gsub("\n%s-%*", "\n")
    local globals = setmetatable({ math = math, string = string }, { __index = backend, __newindex = backend })
    run(load(code, "@" .. template, "t", globals))
  end
  backends[template] = backend
  return backend
end

return families
