-- The histogram family. docs/primitives.md explains the axes.

local fs = require("core.fs")
local settings = require("core.settings")
local shell = require("core.shell")
local streaming = require("model.streaming")

---@param point Point
---@return boolean
local function is_generated(point)
  return point.input == nil
end

---@param path string
---@return string? problem
local function unreadable(path)
  if fs.kind(settings.resolve(path)) == "other" then
    return ("the input %s is not a regular file"):format(path)
  end
  local _, problem = fs.read(settings.resolve(path), 1)
  return problem and "cannot read the input " .. problem
end

---@type table<string, string>
local checksums = {}

---@type Axis[]
local axes = {
  { name = "kind", default = "even", choices = { "even", "range" } },
  { name = "type", default = "i32", choices = streaming.TYPES, compiled = true },
  { name = "bins", default = 256, max = 1 << 24 },
  {
    name = "scale",
    default = 1,
    max = 1 << 36,
    applies = function(point)
      return point.kind == "even"
    end,
  },
  { name = "channels", default = 1, max = 4, compiled = true, tag = "c" },
  {
    name = "active_channels",
    default = function(point)
      return point.channels
    end,
    max = 4,
    compiled = true,
    tag = "a",
  },
  {
    name = "levels",
    default = "uniform",
    choices = { "uniform", "uneven" },
    applies = function(point)
      return point.kind == "range"
    end,
  },
  { name = "input", text = true, check = unreadable },
  { name = "entropy_reduction", default = 0, min = 0, max = 64, applies = is_generated },
  { name = "bytes", default = streaming.BYTES.default, max = streaming.BYTES.max, applies = is_generated },
  { name = "block_size", optional = true, min = 32, max = 1024, compiled = true, tag = "b" },
  { name = "items_per_thread", optional = true, max = 128, compiled = true, tag = "i" },
  streaming.TIME_LIMIT,
}

return streaming.family({
  axes = axes,
  columns = { "method", "plan_us", "moved" },

  ---@param point Point
  ---@return table<string, Value>
  constants = function(point)
    return streaming.type_constants(point.type)
  end,

  ---@param point Point
  ---@return string?
  skip = function(point)
    if point.active_channels > point.channels then
      return ("%d channels cannot have %d active"):format(point.channels, point.active_channels)
    end
    return streaming.too_few_bytes(point)
  end,

  ---@param point Point
  ---@return table<string, Value>
  arguments = function(point)
    return { input_path = point.input and settings.resolve(point.input) }
  end,

  ---@param point Point
  ---@return string?
  fingerprint = function(point)
    local input = point.input
    if input and not checksums[input] then
      checksums[input] = shell.capture("cksum <" .. shell.quote(settings.resolve(input)))
    end
    return input and checksums[input]
  end,
})
