-- Turns a queue's templates into one self-contained header.

local points = require("farm.points")
local promises = require("verify.promises")
local sources = require("farm.sources")
local text = require("core.text")
local tree = require("core.tree")

local RESULTS = "templates/queue/parts/results.h"
local CPU = "templates/platform/cpu.h"
---A program may define these for all of its queues.
local SWITCHES = { "WM_BEFORE_VOLTA", "WM_EXCHANGE_PAIRS", "WM_STRICT_ORDER" }

local header = {}

---@param case Case
---@param target Target
---@return integer
local function most_threads(case, target)
  local low, high = 1, 0x7FFFFFFF
  while low < high do
    local middle = (low + high + 1) // 2
    if promises.takes(case.backend, case.point, middle, target) then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---The backend's files. Where its wide layout cannot run on every card, the compact one stands by.
---@param case Case
---@param source Source
---@return string
local function includes(case, source)
  local spare = source.files
  if case.point.layout == "wide" and points.skip_reason(case, { platform = "amd" }) then
    local point = setmetatable({ layout = "compact" }, { __index = case.point })
    spare = sources.of({ family = case.family, backend = case.backend, point = point, tuple = "" }, "amd").files
  end
  local lines = {}
  for i, file in ipairs(source.files) do
    local both = '#if WM_HAS_PAIR\n#include "%s"\n#else\n#include "%s"\n#endif'
    lines[i] = (spare[i] == file and '#include "%s"' or both):format(file, spare[i])
  end
  return table.concat(lines, "\n")
end

---Replaces each #include of one of our files by its text, once.
---@param content string
---@param seen table<string, boolean>
---@return string
local function inline(content, seen)
  return (content:gsub('#include "([^"\n]+)"\n', function(name)
    if seen[name] or not tree.find(name) then
      return seen[name] and "" or nil
    end
    -- Each GPU platform includes the common part from a branch of its own.
    seen[name] = name ~= "templates/platform/gpu.h"
    return inline(tree.need(name).content:gsub("/%* wavemill:.-%*/\n+", ""), seen) .. "\n"
  end))
end

---Gives every name the prefix, but for the results, which all of a program's queues share.
---@param content string
---@param name string
---@return string
local function rename(content, name)
  local shared = {}
  for word in (tree.need(RESULTS).content:gsub("/%*.-%*/", "") .. table.concat(SWITCHES, " ")):gmatch("[%w_]+") do
    shared[word] = true
  end
  return (content:gsub("%f[%w_]([wW][qQmM]_)([%w_]*)", function(prefix, rest)
    local own = prefix:find("^W") and name:upper() or name
    if not shared[prefix .. rest] then
      return own .. "_" .. (prefix:find("^.[mM]") and prefix or "") .. rest
    end
  end))
end

---@param case Case
---@param target Target
---@param name string
---@return string
function header.write(case, target, name)
  local source, backend = sources.of(case, target.platform), case.backend
  local opening = tree.need(backend.template).content:match("^/%* (.-) ?%*/") or ""
  local constants = {
    label = backend.label,
    progress = backend.progress or "blocking",
    summary = " * " .. (opening:find("^wavemill:") and "" or opening),
    most_threads = most_threads(case, target),
    includes = includes(case, source),
  }
  for _, key in ipairs(text.sorted_keys(source.constants)) do
    constants[key] = source.constants[key]
  end
  local exported = setmetatable({ constants = constants }, { __index = source })
  local skeleton = sources.expand(exported, "templates/queue/export/header.m4")
  return rename(inline(skeleton, { [CPU] = true }), name)
end

return header
