-- Turns a backend's templates into one self-contained header, with every name under the user's prefix.

local exporters = require("codegen.exporters")
local hardware = require("matrix.hardware")
local lists = require("core.lists")
local overlay = require("core.overlay")
local points = require("matrix.points")
local sources = require("codegen.sources")
local tokens = require("core.tokens")

---A program may define these for all of its headers.
local SWITCHES = "WM_BEFORE_VOLTA WM_STRICT_ORDER"
local WORD = "%f[%w_](%a+)_([%w_]*)"

local header = {}

---One layer of a header. A name that an earlier layer has too gets the layer's qualifier.
---@class Layer
---@field prefix string
---@field qualifier string

---@param source Source
---@return Layer[] layers the exported family, those that it is built on, the item types and the vocabulary
---@return string shared text that holds the names to leave alone
local function layers_of(source)
  local layers, shared = {}, SWITCHES
  while source do
    local exporter = exporters.of(source.family.name)
    if exporter then
      layers[#layers + 1] = { prefix = exporter.prefix, qualifier = source.family.name }
      for _, file in ipairs(exporter.shared or {}) do
        shared = shared .. " " .. tokens.without_comments(overlay.need(file).content)
      end
    end
    source = source.used
  end
  local own = { { prefix = "wt", qualifier = "type" }, { prefix = "wm", qualifier = "device" } }
  return lists.concat(layers, own), shared
end

---@param content string
---@param source Source
---@param name string
---@return string
local function rename(content, source, name)
  local layers, shared = layers_of(source)
  local renamed, taken, words = {}, {}, {}
  for word in shared:gmatch("[%w_]+") do
    renamed[word], taken[word] = word, true
  end
  for prefix, rest in content:gmatch(WORD) do
    words[prefix .. "_" .. rest] = { prefix = prefix, rest = rest }
  end
  for _, layer in ipairs(layers) do
    for _, word in ipairs(lists.sorted_keys(words)) do
      local prefix, rest = words[word].prefix, words[word].rest
      local case = prefix == layer.prefix and tostring or prefix == layer.prefix:upper() and string.upper
      if case and not renamed[word] then
        local plain = case(name) .. "_" .. rest
        renamed[word] = taken[plain] and case(name .. "_" .. layer.qualifier) .. "_" .. rest or plain
        taken[renamed[word]] = true
      end
    end
  end
  -- The start of a pasted name is no name of its own, and so must not give way to one that looks the same.
  content = content:gsub("%f[%w_]wm_([%w_]*##)", name .. "_%1")
  return (content:gsub("[%w_]+", renamed))
end

---@param case Case
---@param target Target
---@param source Source
---@return Source copy with the constants that its family, and those that it uses, have for an export
local function exported(case, target, source)
  local exporter, used = exporters.of(case.family.name), source.used
  local more = exporter and exporter.constants and exporter.constants(case, target) or {}
  local opening = overlay.need(case.backend.template).content:match("^/%* (.-) ?%*/") or ""
  ---@type table<string, Value>
  local constants = { label = case.backend.label, summary = " * " .. (opening:find("^wavemill:") and "" or opening) }
  for _, map in ipairs({ source.constants, more }) do
    for key, value in pairs(map) do
      constants[key] = value
    end
  end
  used = used and exported(assert(points.used_by(case, target)), target, used)
  return setmetatable({ constants = constants, used = used }, { __index = source }) --[[@as Source]]
end

---@param case Case
---@param target Target
---@param name string
---@return string
function header.of(case, target, name)
  local source = exported(case, target, sources.of(case, target))
  local skeleton = ("templates/%s/export/header.m4"):format(case.family.name)
  local content = sources.as_one_file(source, skeleton, { hardware.HEADERS.cpu })
  local finish = assert(exporters.of(case.family.name)).finish
  content = finish and finish(content) or content
  content = rename(content:gsub("\n\n\n+", "\n\n"), source, name)
  return content:find(header.MARK) and content or "/* A header, exported by wavemill. */\n" .. content
end

---How the first line of every exported header ends.
header.MARK = "^/%* [^\n]*, exported by wavemill%.[ */]*\n"

return header
