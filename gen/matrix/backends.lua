-- Finds a family's backends: templates/FAMILY/BACKEND.h, with an optional BACKEND.lua beside it.

local fail = require("core.fail")
local lists = require("core.lists")
local overlay = require("core.overlay")
local tokens = require("core.tokens")

---@alias Uses fun(point: Point): string?, table<string, Value>? a family, and the axes of one of its points

---What BACKEND.lua returns. All its fields are optional.
---@class Backend
---@field name string
---@field template string
---@field label string its name in results
---@field defaults table<string, any> as Axis.default, by axis
---@field axes Axis[] those that it adds to its family's; each needs a default
---@field uses? Uses another family's backend, to insert before it
---@field parts? string[]|fun(point: Point): string[] files to insert before it
---@field language? "cuda" its header is CUDA or HIP C++
---@field skip? fun(point: Point, target: Target): string?
---@field [string] any what its family asks for

local backends = {}

---@param family string
---@return string[]
function backends.names(family)
  return lists.without(overlay.names("templates/" .. family, "h"), { "module" })
end

---@param file string
---@param axis any
local function check_axis(file, axis)
  if type(axis) ~= "table" or type(axis.name) ~= "string" or not axis.name:find("^%a[%w_]*$") then
    fail.at(file, 1, 'each of `axes` needs a name, as in axes = { { name = "depth", default = 4 } }')
  elseif axis.default == nil then
    fail.at(file, 1, "the axis %s needs a default", axis.name)
  end
end

---What BACKEND.lua says, completed.
---@param family string
---@param name string
---@return Backend
function backends.declared(family, name)
  local stem = ("templates/%s/%s"):format(family, name)
  local backend = overlay.find(stem .. ".lua") and overlay.evaluate(stem .. ".lua") or {}
  backend.name, backend.template, backend.label = name, stem .. ".h", backend.label or name
  backend.defaults, backend.axes = backend.defaults or {}, backend.axes or {}
  for _, axis in ipairs(backend.axes) do
    check_axis(stem .. ".lua", axis)
    axis.choices = axis.backends_of and backends.names(axis.backends_of) or axis.choices
    backend.defaults[axis.name] = axis.default
  end
  return backend
end

---A header may instead hold Lua assignments in a comment that starts with `/* wavemill:`. They replace
---BACKEND.lua, except for its axes.
---@param declared Backend
---@return Backend
function backends.with_comment(declared)
  local template = declared.template
  local comment, line = tokens.comment(overlay.need(template).content, "^/%* wavemill:")
  if not comment then
    return declared
  end
  local backend = { name = declared.name, template = template, label = declared.name, defaults = {}, axes = {} }
  -- Blank lines stand in for the C above, so that errors name the template's own line.
  local code = ("\n"):rep(line - 1) .. comment:sub(#"/* wavemill:" + 1, -3):gsub("\n%s-%*", "\n")
  local globals = setmetatable({ math = math, string = string }, { __index = backend, __newindex = backend })
  fail.in_user_code(load(code, "@" .. template, "t", globals))
  if #backend.axes > 0 then
    fail.at(template, 1, "axes cannot be declared in a comment; move it to %s", (template:gsub("h$", "lua")))
  end
  return backend
end

return backends
