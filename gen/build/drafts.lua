-- Drafts: users' kernels that nvcc compiles without the rest of their files (gen/kernel/pruned.lua), and with lean
-- headers (templates/user_kernel/lean.hpp). A draft's row has the key of the module that it stands in for.
--
-- Its machine code should be that module's. A block gets drafts only if that holds for its first few points, and a
-- draft that wins is compiled in full too (gen/kernel/finals.lua). NVRTC is quicker still, but makes other code.

local builder = require("build.builder")
local depfiles = require("build.depfiles")
local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")
local stamps = require("store.stamps")
local Toolchain = require("build.toolchain")

local HEADER = "templates/user_kernel/lean.hpp"
local LEAN = " -D__CUDA_RUNTIME_H__ -include " .. HEADER
---The headers to try, the quickest first.
local HEADERS = { LEAN, LEAN .. " -DWK_WITH_LIBRARY", "" }

---How a block's drafts are compiled.
---@class Way
---@field flags string
---@field read? string[] the user's files, where a pruned copy takes their place

local drafts = {}

---How many of a block's modules are compiled in full too.
drafts.PROBES = 4

---@type table<Way, table<Binary, Binary>>
local lean = lists.memo(function(way)
  return lists.memo(function(module)
    return Toolchain.locate({
      pattern = module.pattern,
      request = hash(module.request, way.flags),
      command = module.command,
      fallback = way,
      input = module.input,
      needs = {},
      source = module.source,
      is_optional = true,
    })
  end)
end)

---@param module Binary
---@return Way[] ways the quickest first
local function ways_for(module)
  local ways, pruning, read = {}, assert(assert(module.source).fallback)(true)
  for _, headers in ipairs(HEADERS) do
    local flags = shell.join(pruning or {}) .. headers
    ways[#ways + 1] = flags ~= "" and { flags = flags, read = read } or nil
  end
  return ways
end

---@param binary Binary
---@return table<string, string|integer> sections each function's code and shared bytes; none if it is not whole
local function code_in(binary)
  local cubin = fs.read(settings.work .. "/" .. binary.path) or ""
  local is_whole, sections = pcall(function()
    local start, size, count, names_at = string.unpack("<I8xxxxxxxxxxI2I2I2", cubin, 41)
    local names, found = string.unpack("<I8", cubin, start + names_at * size + 25), {}
    for at = start, start + (count - 1) * size, size do
      local name = string.unpack("z", cubin, names + string.unpack("<I4", cubin, at + 1) + 1)
      local offset, bytes = string.unpack("<I8I8", cubin, at + 25)
      found[name] = name:find("^%.text%.") and cubin:sub(offset + 1, offset + bytes)
        or name:find("^%.nv%.shared%.[%w_]+$") and bytes or nil
    end
    return found
  end)
  return is_whole and sections or {}
end

---@param module Binary
---@param way Way
---@return boolean whether it is built both in full and that way, and has all of the draft's machine code
local function matches(module, way)
  local whole, drafted = code_in(module), code_in(Toolchain.locate(lean[way][module]))
  for name, content in pairs(drafted) do
    if whole[name] ~= content then
      return false
    end
  end
  return next(drafted) ~= nil
end

---@param module Binary that is built
---@return boolean whether it has a draft with the same machine code
function drafts.matches(module)
  for _, way in ipairs(ways_for(module)) do
    if matches(module, way) then
      return true
    end
  end
  return false
end

---@param modules Binary[]
---@param way Way
---@return Binary[]
function drafts.of(modules, way)
  local made = {}
  for i, module in ipairs(modules) do
    made[i] = lean[way][module]
  end
  return made
end

---@param probes Binary[] whose sources are written
---@return Way? way with which most of them compile
function drafts.choose_way(probes)
  for _, way in ipairs(ways_for(probes[1])) do
    local built = 0
    builder.build(drafts.of(probes, way), { is_quiet = true })
    for _, draft in ipairs(drafts.of(probes, way)) do
      built = built + (draft.failed and 0 or 1)
    end
    if 2 * built > #probes then
      return way
    end
  end
end

---For a draft's list of files and its module's, whether the second has all that counts of the first.
---@type table<string, boolean>
local is_covered = lists.memo(function(pair)
  local is_read = { [HEADER] = true }
  for name in stamps.names(pair:match("%x+$")) do
    is_read[name] = true
  end
  for name in stamps.names(pair:match("^%x+")) do
    if not is_read[name] then
      return false
    end
  end
  return true
end)

---@param draft Binary that is built
---@param list string
---@return boolean
local function reads_within(draft, list)
  return is_covered[assert(draft.stamp):match("^%x+") .. " " .. list]
end

---@param probes Binary[] compiled both in full and that way
---@param way Way
---@return string? list of the files that the block's modules read, if drafts can stand in for them
function drafts.judge(probes, way)
  local list
  for _, probe in ipairs(probes) do
    local own = not lean[way][probe].failed and (probe.stamp or ""):match("^%x*")
    if own and (probe.fallback or own ~= (list or own) or not matches(probe, way)
      or not reads_within(lean[way][probe], own)) then
      return nil
    end
    list = own or list
  end
  return list
end

---Gives the module the key that it would have if it were compiled, unless it reads other files than the probes.
---@param module Binary
---@param draft Binary its own, built
---@param list string from drafts.judge
---@return boolean whether the draft may stand in for it
function drafts.adopt(module, draft, list)
  if not reads_within(draft, list) then
    return false
  end
  depfiles.adopt(module.request, list)
  Toolchain.locate(module)
  return true
end

return drafts
