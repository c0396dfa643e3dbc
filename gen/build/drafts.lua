-- Drafts: users' kernels that nvcc compiles without the rest of their files (gen/kernel/pruned.lua), and with lean
-- headers (templates/user_kernel/lean.hpp), and in batches. A draft's row has the key of the module that it stands
-- in for.
--
-- Its machine code should be that module's. A block gets drafts only if that holds for a few probes, and a
-- draft that wins is compiled in full too (gen/kernel/finals.lua). NVRTC is quicker still, but makes other code.

local build_batches = require("build.batches")
local builder = require("build.builder")
local clashes = require("build.clashes")
local cubins = require("build.cubins")
local depfiles = require("build.depfiles")
local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local settings = require("core.settings")
local slots = require("build.slots")
local stamps = require("store.stamps")
local tasks = require("core.tasks")
local Toolchain = require("build.toolchain")

local HEADER = "templates/user_kernel/lean.hpp"
local LEAN = " -D__CUDA_RUNTIME_H__ -include " .. HEADER
---The flags for a choice of headers, the quickest first.
local HEADERS = { LEAN, LEAN .. " -DWK_WITH_LIBRARY", "" }
---A kernel of more bytes takes longer than its lean headers, and a batch of such would only keep one core busy.
local SMALL_CODE = 16384

---How a block's drafts are compiled.
---@class Way
---@field flags string
---@field read string[] the user's files, whose place a pruned copy takes
---@field batched? string the path of that copy, if several drafts are compiled together

local drafts = {}

---@type table<Way, table<Binary, Binary>>
local lean = lists.memo(function(way)
  return lists.memo(function(module)
    return Toolchain.locate({
      pattern = module.pattern,
      request = hash(module.request, way.flags, way.batched or ""),
      command = module.command,
      fallback = way,
      input = module.input,
      needs = {},
      source = module.source,
      is_optional = true,
    })
  end)
end)

---@param copy Pruned
---@return { single: Way?, batched: Way? }[] ways for each choice of headers that may save time, the quickest first
local function ways_for(copy)
  local ways, includes = {}, copy.includes
  for i, headers in ipairs(includes.heavy and not includes.unknown and { "" } or HEADERS) do
    local flags = copy.flags .. headers
    ways[i] = {
      single = headers ~= "" and { flags = flags, read = copy.read } or nil,
      -- A batch reads its headers once, before any point's macros.
      batched = not includes.unknown and { flags = flags, read = copy.read, batched = copy.path } or nil,
    }
  end
  return ways
end

---@param path string in WORK
---@return string
local function read(path)
  return fs.read(settings.work .. "/" .. path) or ""
end

---@param module Binary that is built
---@param draft string the path of one of its drafts
---@return boolean whether they have the same machine code
function drafts.matches(module, draft)
  return cubins.agree(read(draft), read(module.path))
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

---@param modules Binary[] whose sources are written
---@param way Way
---@param is_quiet boolean?
---@param on_built fun(module: Binary, draft: Binary)
function drafts.build(modules, way, is_quiet, on_built)
  local made, module_of, singles = drafts.of(modules, way), {}, {}
  ---@param draft Binary
  local function tell(draft)
    if module_of[draft] then
      on_built(module_of[draft], draft)
      module_of[draft] = nil
    end
  end
  for i, draft in ipairs(made) do
    module_of[draft] = modules[i]
  end
  if way.batched then
    build_batches(made, way.batched, slots.count(), tell)
  end
  for _, draft in ipairs(made) do
    singles[#singles + 1] = (not way.batched or builder.has_begun(draft)) and draft or nil
  end
  builder.build(singles, { is_quiet = is_quiet, on_built = tell })
end

---Builds them in full and as drafts.
---@param probes Binary[] whose sources are written
---@param way Way
local function build_probes(probes, way)
  local good = {}
  if way.batched then
    build_batches(drafts.of(probes, way), way.batched, 1)
  end
  builder.build(probes, { is_quiet = true })
  for _, probe in ipairs(probes) do
    good[#good + 1] = not probe.failed and probe or nil
  end
  if way.batched and #good < #probes then
    build_batches(drafts.of(good, way), way.batched, 1)
  end
end

---@param probes Binary[] whose sources are written
---@param single Way
---@param batched Way?
---@return Way[]? ways those that give the same code; nil if most of the probes do not compile
local function try_lean(probes, single, batched)
  local batching = tasks.spawn(function()
    if batched then
      build_batches(drafts.of(probes, batched), assert(batched.batched), 1)
    end
  end)
  builder.build(drafts.of(probes, single), { is_quiet = true })
  tasks.join({ batching })
  local built, bytes = 0, 0
  for _, probe in ipairs(probes) do
    local code = cubins.kernel_code(read(lean[single][probe].path))
    built, bytes = built + (code and 1 or 0), bytes + #(code or "")
    batched = batched and code == cubins.kernel_code(read(lean[batched][probe].path)) and batched or nil
  end
  return 2 * built > #probes and lists.concat({ bytes < built * SMALL_CODE and batched or nil }, { single }) or nil
end

---Must be called in a task.
---@param probes Binary[] whose sources are written
---@param copy Pruned
---@param are_many boolean there are more modules to compile than slots
---@return Way[] ways that are worth judging, the quickest first
function drafts.choose_ways(probes, copy, are_many)
  for _, ways in ipairs(ways_for(copy)) do
    local found = ways.single and try_lean(probes, ways.single, are_many and ways.batched or nil)
    if found or not ways.single then
      return found or { ways.batched }
    end
  end
  return {}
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

---@param probes Binary[] whose sources are written
---@param copy Pruned
---@param way Way
---@return string? list of the files that the block's modules read, if drafts can stand in for them
function drafts.judge(probes, copy, way)
  local list
  build_probes(probes, way)
  for _, probe in ipairs(probes) do
    local draft = lean[way][probe]
    local own = not probe.failed and not draft.failed and (probe.stamp or ""):match("^%x*")
    if own and (probe.fallback or own ~= (list or own) or not drafts.matches(probe, draft.path)
      or not reads_within(draft, own) or not list and clashes(copy, own, assert(draft.stamp):match("^%x+"))) then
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
