-- Drives m4 to write one specialized source for each compile-time tuple.

local fail = require("core.fail")
local fs = require("core.fs")
local hardware = require("matrix.hardware")
local hash = require("core.hash")
local includes = require("codegen.includes")
local inline = require("codegen.inline")
local lists = require("core.lists")
local overlay = require("core.overlay")
local owned = require("core.owned")
local points = require("matrix.points")
local settings = require("core.settings")
local shell = require("core.shell")

---A copy of a user's file, less what its kernel does not need.
---@class Pruned
---@field path string relative to WORK
---@field flags string that have a source include it
---@field read string[] the user's files that it stands for
---@field includes { heavy: boolean?, unknown: boolean? } the kinds of header in a draft's (kernel/header_kinds.lua)
---@field sensitivities? Sensitivities of a draft's

---@class Source
---@field family Family
---@field stem string such as sfq-c4096-b256-k64-acq_rel
---@field path string relative to WORK
---@field key string covers its templates and its constants
---@field template_key? string covers its templates; only a family's own skeleton gives it one
---@field files string[] the backend's parts, then the backend
---@field constants table<string, Value>
---@field macros string[] the #define lines of the backend's own axes
---@field used? Source of the other family's backend that it is built on
---@field read? string[] the files that were copied into it, once it has been written
---@field libraries? string[] of a host function: those that it is linked with
---@field fallback? fun(is_draft?: boolean): Pruned? with which to compile it again if it fails, or as a draft
---@field unread? string[] files that it includes, but whose content makes no difference to it
---@field language? "cuda" CUDA or HIP C++, in place of C
---@field is_one_kernel? boolean it is a user's kernel, with no host code to run
---@field flags? string[] more for the compiler
---@field mistake? fun(log: string): string?, integer, string the file, line and message, if it is the matrix's
---  fault that it does not compile
---@field is_ours? boolean it is part of a runner, and so serves any folder

local MACROS = "templates/wavemill.m4"
local M4 = settings.get("M4") or "m4"
local MAX_STEM = 120
local M4_AT_ONCE = 16

local sources = {}

---@type table<string, Source>
local known = {}
---@type table<string, string>
local template_keys = {}
---An axis's word in a file name, by axis and value.
---@type table<Axis, table<Value, string>>
local tagged = lists.memo(function(axis)
  return lists.memo(function(value)
    return (axis.tag or "") .. value
  end)
end)

---@type table<Family, Axis[]>
local compiled_axes = lists.memo(function(family)
  local list = {}
  for _, axis in ipairs(family.axes) do
    if axis.compiled then
      list[#list + 1] = axis
    end
  end
  return list
end)

---@param family Family
---@param as_part? boolean inside another family's source
---@return string
local function skeleton_of(family, as_part)
  local part = "templates/" .. family.name .. "/part.m4"
  return as_part and (overlay.find(part) and part or "templates/part.m4") or "templates/" .. family.name .. "/source.m4"
end

---@param backend Backend
---@param point Point
---@return string[]
local function files_of(backend, point)
  local parts = backend.parts or {}
  if type(parts) == "function" then
    parts = parts(point)
  end
  return lists.concat(parts, { backend.template })
end

---@param case Case
---@return string[] lines that define the macros of its axes, by its backend's names for them if it has any
local function macros_of(case)
  local names, lines = {}, {}
  for _, axis in ipairs(lists.concat(case.family.axes, case.backend.axes)) do
    names[axis.name] = axis.macro
  end
  for _, axis in ipairs(lists.sorted_keys(names)) do
    lines[#lines + 1] = case.point[axis] and ("#define %s %s\n"):format(names[axis], case.point[axis])
  end
  return lines
end

---A key of these templates and all that they name, less the headers of other platforms.
---@param names string[]
---@param platform string
---@return string
local function key_of_templates(names, platform)
  local keys, seen = {}, {}
  for other, header in pairs(hardware.HEADERS) do
    seen[header] = other ~= platform
  end
  ---@param list string[]
  local function visit(list)
    for _, name in ipairs(list) do
      if not seen[name] then
        seen[name], keys[#keys + 1] = true, overlay.need(name).key
        visit(includes.named_in(overlay.need(name)))
      end
    end
  end
  visit(names)
  return hash(table.concat(keys))
end

---@type table<string, string>
local key_of_skeleton = lists.memo(function(skeleton)
  local keys = { overlay.need(MACROS).key, overlay.need(skeleton).key }
  for _, name in ipairs(includes.named_in(overlay.need(skeleton))) do
    keys[#keys + 1] = name:find("%.m4$") and overlay.need(name).key or ""
  end
  return hash(table.unpack(keys))
end)

---A key of the templates that a point's source is made from. It needs no compiler, so it can judge rows
---from any machine; what a binary depends on is the compiler's to say (gen/build/depfiles.lua).
---@param case Case
---@param target Target
---@param as_part? boolean
---@return string
function sources.template_key(case, target, as_part)
  local names = lists.concat({ MACROS, skeleton_of(case.family, as_part) }, files_of(case.backend, case.point))
  local name = target.platform .. " " .. table.concat(names, " ")
  template_keys[name] = template_keys[name] or key_of_templates(names, target.platform)
  local used = points.used_by(case, target)
  return used and hash(template_keys[name], sources.template_key(used, target, true)) or template_keys[name]
end

---Whether two cases are sure to have one source. It is much quicker than making its name.
---@param case Case
---@param other Case
---@return boolean
function sources.are_shared(case, other)
  local axes = compiled_axes[case.family]
  for i = 1, #axes do
    if case.point[axes[i].name] ~= other.point[axes[i].name] or axes[i].compiled ~= true and
      axes[i].compiled(case.point) ~= axes[i].compiled(other.point) then
      return false
    end
  end
  return case.family == other.family and not case.family.source
end

---@param case Case
---@param target Target
---@param as_part? boolean
---@return Source
function sources.of(case, target, as_part)
  local family, compiled, words = case.family, {}, {}
  if family.source then
    return family.source(case.point, case.backend)
  end
  for _, axis in ipairs(compiled_axes[family]) do
    local value, is_compiled = case.point[axis.name], axis.compiled
    if value and (is_compiled == true or is_compiled and is_compiled(case.point)) then
      compiled[axis.name] = value
      words[#words + 1] = tagged[axis][value]
    end
  end
  local stem = table.concat(words, "-")
  local path = ("generated/%s/%s.c"):format(family.name, stem)
  local name = (as_part and "part " or "") .. target.platform .. (target.arch or "") .. path
  if known[name] then
    return known[name]
  end

  local constants = { skeleton = skeleton_of(family, as_part), template = case.backend.template }
  constants.tuple = family.name .. " " .. points.tuple(family, compiled)
  for _, more in ipairs({ compiled, family.constants and family.constants(compiled, case.backend) }) do
    for constant, value in pairs(more) do
      constants[constant] = value
    end
  end
  local source = { family = family, stem = stem, path = path, constants = constants, macros = macros_of(case) }
  local used = points.used_by(case, target)
  source.used = used and sources.of(used, target, true)
  source.language = case.backend.language or source.used and source.used.language
  source.files, source.template_key = files_of(case.backend, compiled), sources.template_key(case, target, as_part)
  local inputs = lists.concat({ source.template_key, source.used and source.used.key }, source.macros)
  for _, constant in ipairs(lists.sorted_keys(constants)) do
    inputs[#inputs + 1] = constant .. "=" .. constants[constant]
  end
  source.key = hash(table.unpack(inputs))
  constants.key, known[name] = source.key, source
  return source
end

---A source from a skeleton that inserts no backend. Its name ends in its key.
---@param family Family
---@param name string its file's, such as "scale-TILE16.cu"
---@param constants table<string, Value> with `skeleton` and `template`
---@param flags string[] for the compiler
---@return Source
function sources.from_skeleton(family, name, constants, flags)
  local inputs = lists.concat({ key_of_skeleton[constants.skeleton], family.name, name }, flags)
  for _, constant in ipairs(lists.sorted_keys(constants)) do
    inputs[#inputs + 1] = constant .. "=" .. constants[constant]
  end
  local key, stem, extension = hash(table.concat(inputs, "\0")), name:match("^(.*)%.(%w+)$")
  stem = stem:gsub("[^%w_.-]+", "_"):sub(1, MAX_STEM) .. "-" .. key:sub(1, 8)
  local path = ("generated/%s/%s.%s"):format(family.name, stem, extension)
  if not known[path] then
    constants.key, constants.tuple = key, stem
    known[path] = {
      family = family, stem = stem, path = path, key = key, constants = constants,
      flags = flags, files = {}, macros = {},
    }
  end
  return known[path]
end

---@param source Source
---@param skeleton string
---@return file* pipe
local function start_m4(source, skeleton)
  local words = { "-P", "-E", "-E" }
  for _, root in ipairs(overlay.roots) do
    words[#words + 1] = "-I" .. root
  end
  for _, name in ipairs(lists.sorted_keys(source.constants)) do
    words[#words + 1] = ("-Dwmg_value_%s=%s"):format(name, source.constants[name])
  end
  words[#words + 1] = "-Dwmg_backend_files=«" .. table.concat(source.files, "»,«") .. "»"
  words[#words + 1] = overlay.need(MACROS).path
  words[#words + 1] = overlay.need(skeleton).path
  -- m4 looks in its own folder before any -I, so it runs where nothing can shadow the overlay.
  return assert(io.popen("cd /dev && exec " .. M4 .. " " .. shell.join(words)))
end

---Runs m4 on a skeleton with the source's constants, and names its files where it has wmg_backend.
---@param source Source
---@param skeleton string
---@param pipe? file* if it has been started
---@return string
local function run_m4(source, skeleton, pipe)
  pipe = pipe or start_m4(source, skeleton)
  local output = pipe:read("a")
  local succeeded, _, status = pipe:close()
  if status == 127 then
    fail.with("cannot run `%s`; `make doctor` says how to get GNU m4", M4)
  elseif not succeeded then
    fail.with("m4 could not write %s", source.path)
  end
  return (output:gsub("#wavemill backend\n", function()
    local used = source.used
    local lines = { used and run_m4(used, used.constants.skeleton --[[@as string]]) or "", table.concat(source.macros) }
    for _, file in ipairs(source.files) do
      lines[#lines + 1] = ("#wavemill insert %s\n"):format(file)
    end
    return table.concat(lines)
  end))
end

---The source's text in another skeleton, with every file that it includes copied in.
---@param source Source
---@param skeleton string
---@param omitted string[] files to leave out
---@return string
function sources.as_one_file(source, skeleton, omitted)
  return (inline(run_m4(source, skeleton), omitted))
end

---Writes the sources, but for those whose banner shows that they are current.
---@param list Source[]
---@param is_thorough? table<Source, boolean> compare all of these, since they are about to be compiled
function sources.write_all(list, is_thorough)
  local due, pipes = {}, {}
  for _, source in ipairs(list) do
    if (is_thorough or {})[source] and not source.read
      or not (fs.read(settings.work .. "/" .. source.path, 2048) or ""):find(source.key, 1, true) then
      due[#due + 1] = source
    end
  end
  for i, source in ipairs(due) do
    for ahead = i, math.min(i + M4_AT_ONCE - 1, #due) do
      pipes[ahead] = pipes[ahead] or start_m4(due[ahead], due[ahead].constants.skeleton --[[@as string]])
    end
    local content, read = inline(run_m4(source, source.constants.skeleton --[[@as string]], pipes[i]))
    local banner = not content:find(owned.BANNER, 1, true) and ("%s; key %s */\n"):format(owned.BANNER, source.key)
    owned.write(source.path, (banner or "") .. content)
    source.read = read
  end
end

---@param source Source
---@param thorough? boolean
function sources.write(source, thorough)
  sources.write_all({ source }, { [source] = thorough == true })
end

return sources
