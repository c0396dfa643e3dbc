-- The histogram family. docs/primitives.md explains the axes.

local fs = require("core.fs")
local hash = require("core.hash")
local input_file = require("matrix.input_file")
local lists = require("core.lists")
local samples = require("families.histogram.samples")
local settings = require("core.settings")
local streaming = require("matrix.streaming")

---@param point Point
---@return boolean
local function is_generated(point)
  return point.input == nil
end

---@type table<string, table<string, Value>>
local prepared = {}

---@param point Point
---@return SampleFile
local function file_of(point)
  return {
    path = settings.resolve(point.input), name = point.input, type = point.type, channels = point.channels,
    is_raw = not point.input:lower():find("%.[ct]sv$") and not point.input:lower():find("%.txt$"),
    column = point.column and tostring(point.column), column_option = "column =",
  }
end

---@type Axis[]
local axes = {
  { name = "kind", default = "even", choices = { "even", "range" } },
  { name = "type", default = "i32", choices = lists.concat(streaming.TYPES, { "u16", "bf16" }), compiled = true },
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
  { name = "input", text = true, path = true, check = input_file.unreadable },
  { name = "entropy_reduction", default = 0, min = 0, max = 64, applies = is_generated },
  { name = "bytes", default = streaming.BYTES.default, max = streaming.BYTES.max, applies = is_generated },
  { name = "block_size", optional = true, min = 32, max = 1024, compiled = true, tag = "b" },
  { name = "items_per_thread", optional = true, max = 128, compiled = true, tag = "i" },
  streaming.TIME_LIMIT,
  {
    name = "bounds",
    default = "reused",
    choices = { "reused", "fresh" },
    assumed = function()
      return "reused"
    end,
  },
  {
    name = "distribution",
    default = "random",
    assumed = function(point)
      return is_generated(point) and "random" or nil
    end,
    choices = { "random", "hot", "moving_hot", "power_law", "sorted" },
    applies = is_generated,
  },
  {
    name = "hot_percent",
    default = 50,
    max = 100,
    applies = function(point)
      return point.distribution == "hot" or point.distribution == "moving_hot"
    end,
  },
  {
    name = "column",
    text = true,
    applies = function(point)
      return point.input ~= nil
    end,
  },
}

return streaming.family({
  axes = axes,
  grouped_by = {
    "kind", "type", "bins", "scale", "channels", "active_channels", "levels", "input", "entropy_reduction", "bytes",
    "distribution", "hot_percent", "column",
  },
  columns = { "method", "plan_us", "moved", "queued_us" },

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
    return point.input and samples.too_large(file_of(point)) or streaming.too_few_bytes(point)
  end,

  ---@param point Point
  ---@return table<string, Value>
  arguments = function(point)
    if not point.input then
      return {}
    end
    local key = hash(point.input, tostring(point.column), tostring(point.channels), input_file.fingerprint(point))
    if not prepared[key] then
      -- Shards may convert one file at the same time.
      local path = settings.work .. "/build/samples/" .. key
      local partial = fs.partial_name(path)
      prepared[key] = samples.prepare(file_of(point), partial)
      if prepared[key].file == partial then
        fs.rename(partial, path)
        prepared[key].file = path
      end
    end
    return prepared[key]
  end,

  fingerprint = input_file.fingerprint,
})
