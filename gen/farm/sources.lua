-- Drives m4 to write one specialized source for each compile-time tuple.

local fail = require("core.fail")
local fs = require("core.fs")
local hash = require("core.hash")
local platforms = require("farm.platforms")
local points = require("farm.points")
local settings = require("core.settings")
local shell = require("core.shell")
local text = require("core.text")
local tree = require("core.tree")

---@class Source
---@field family Family
---@field stem string such as sfq-c4096-b256-k64-acq_rel
---@field path string relative to WORK
---@field key string covers its templates and its constants
---@field template_key string covers its templates
---@field files string[] the backend's parts, then the backend
---@field constants table<string, Value>

local MACROS = "templates/wavemill.m4"

local sources = {}

---@type table<string, Source>
local known = {}
---@type table<string, string>
local template_keys = {}
---An axis's word in a file name, by axis and value.
---@type table<Axis, table<Value, string>>
local tagged = text.memo(function(axis)
  return text.memo(function(value)
    return (axis.tag or "") .. value
  end)
end)

---@param family Family
---@return string
local function skeleton_of(family)
  return "templates/" .. family.name .. "/source.m4"
end

---@param backend Backend
---@param point Point
---@return string[]
local function files_of(backend, point)
  local parts = backend.parts or {}
  if type(parts) == "function" then
    parts = parts(point)
  end
  return text.concat(parts, { backend.template })
end

---A key of every template that a point's source is made from.
---@param family Family
---@param backend Backend
---@param point Point
---@param platform string
---@return string
function sources.template_key(family, backend, point, platform)
  local files = files_of(backend, point)
  local name = platform .. " " .. table.concat(files, " ")
  template_keys[name] = template_keys[name]
    or tree.key(text.concat({ MACROS, skeleton_of(family) }, files), platforms.foreign_headers(platform))
  return template_keys[name]
end

---@param case Case
---@param platform string
---@return Source
function sources.of(case, platform)
  local family, compiled, words = case.family, {}, {}
  for _, axis in ipairs(family.axes) do
    local value, is_compiled = case.point[axis.name], axis.compiled
    if value and (is_compiled == true or is_compiled and is_compiled(case.point)) then
      compiled[axis.name] = value
      words[#words + 1] = tagged[axis][value]
    end
  end
  local stem = table.concat(words, "-")
  local path = ("generated/%s/%s.c"):format(family.name, stem)
  if known[platform .. path] then
    return known[platform .. path]
  end

  local constants = { skeleton = skeleton_of(family), template = case.backend.template }
  constants.tuple = family.name .. " " .. points.tuple(family, compiled)
  for _, more in ipairs({ compiled, family.constants and family.constants(compiled, case.backend) }) do
    for name, value in pairs(more) do
      constants[name] = value
    end
  end
  local template_key = sources.template_key(family, case.backend, compiled, platform)
  local inputs = { template_key }
  for _, name in ipairs(text.sorted_keys(constants)) do
    inputs[#inputs + 1] = name .. "=" .. constants[name]
  end
  local key = hash(table.unpack(inputs))
  constants.key = key
  known[platform .. path] = {
    family = family,
    stem = stem,
    path = path,
    key = key,
    template_key = template_key,
    files = files_of(case.backend, compiled),
    constants = constants,
  }
  return known[platform .. path]
end

---Runs m4 on a skeleton with the source's constants and files.
---@param source Source
---@param skeleton? string default the family's source.m4
---@return string
function sources.expand(source, skeleton)
  local words = { "-P", "-E", "-E" }
  for _, root in ipairs(tree.roots) do
    words[#words + 1] = "-I" .. root
  end
  for _, name in ipairs(text.sorted_keys(source.constants)) do
    words[#words + 1] = ("-Dwmg_value_%s=%s"):format(name, source.constants[name])
  end
  words[#words + 1] = "-Dwmg_backend_files=«" .. table.concat(source.files, "»,«") .. "»"
  words[#words + 1] = tree.need(MACROS).path
  words[#words + 1] = tree.need(skeleton or skeleton_of(source.family)).path
  -- m4 looks in its own folder before any -I, so it runs where nothing can shadow the overlay.
  local m4 = settings.get("M4") or "m4"
  local pipe = assert(io.popen("cd /dev && exec " .. m4 .. " " .. shell.join(words)))
  local output = pipe:read("a")
  local succeeded, _, status = pipe:close()
  if status == 127 then
    fail.with("cannot run `%s`; `make doctor` says how to get GNU m4", m4)
  elseif not succeeded then
    fail.with("m4 could not write %s", source.path)
  end
  return output
end

---Writes the source, unless its banner shows that it is current.
---@param source Source
---@param thorough? boolean compare all of it, since it is about to be compiled
function sources.write(source, thorough)
  local path = settings.work .. "/" .. source.path
  if thorough or not (fs.read(path, 2048) or ""):find(source.key, 1, true) then
    fs.write(path, sources.expand(source))
  end
end

return sources
