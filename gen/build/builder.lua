-- Builds what is missing, in parallel. Several tasks may ask at once, and each binary is built for the first.

local cache = require("build.cache")
local fail = require("core.fail")
local fs = require("core.fs")
local make = require("build.make")
local Progress = require("core.progress")
local settings = require("core.settings")
local tasks = require("core.tasks")
local Toolchain = require("build.toolchain")

local builder = {}

---@type table<string, boolean> the missing headers that have been named
local told = {}
---@type table<Binary, boolean> those that a task is building
local under_way = {}
local count_under_way = 0
---@type table<Binary, boolean> those of whose compile nothing has been said yet
local untold = {}

---@param binary Binary
---@param is_under_way boolean
local function mark(binary, is_under_way)
  count_under_way = count_under_way + (is_under_way and 1 or 0) - (under_way[binary] and 1 or 0)
  under_way[binary] = is_under_way or nil
end

---@param binary Binary
---@return boolean
function builder.is_built(binary)
  return binary.is_known ~= false and fs.size(settings.work .. "/" .. binary.path) > 0
end

---@param binary Binary
---@return boolean whether it is built, is being built, or has failed
function builder.has_begun(binary)
  return under_way[binary] or binary.failed or builder.is_built(binary)
end

---@type table<Binary, boolean>
local is_there = {}

---Quicker than builder.is_built, and true only once a build has asked for it.
---@param binary Binary
---@return boolean
function builder.has_built(binary)
  return is_there[binary] == true
end

---@param binaries Binary[]
---@return Binary[] to_compile
---@return Binary[] to_link
local function missing_among(binaries)
  local to_compile, to_link, seen = {}, {}, {}
  ---@param list Binary[]
  local function visit(list)
    for _, binary in ipairs(list) do
      if not seen[binary] then
        seen[binary] = true
        if not under_way[binary] and not builder.is_built(Toolchain.locate(binary)) and not cache.restore(binary) then
          visit(binary.needs)
          table.insert(binary.failed and {} or binary.needs[1] and to_link or to_compile, binary)
        end
      end
    end
  end
  visit(binaries)
  return to_compile, to_link
end

---Why a binary is missing after a build.
---@param binary Binary
---@return string
function builder.failure(binary)
  for _, needed in ipairs(binary.needs) do
    if not builder.is_built(needed) then
      return builder.failure(needed)
    end
  end
  local log = "\n" .. (fs.read(settings.work .. "/" .. binary.path .. ".log") or "")
  local line = log:match("\n([^\n]*%f[^ :\n]error[ :][^\n]*)") or log:match("\n([^\n]+)") or "the compiler failed"
  return ("%s (see %s.log)"):format(line:sub(1, 300), binary.path)
end

---@param failure string as builder.failure gives it
---@return boolean whether the same source is sure to fail again
function builder.blames_source(failure)
  local is_located = failure:find(":%d+:[%a ]* error") or failure:find("%(%d+%):[%a ]* error")
  local is_device_limit = failure:find("^ptxas error") or failure:find("exceeds limit")
    or failure:find(make.TOO_SLOW)
  return (is_located or is_device_limit) ~= nil and not failure:find("internal compiler error")
end

---Says what there is to say of a compile.
---@param binary Binary
---@return any[]? mistake the matrix's, as fail.at takes it
local function tell(binary)
  local source, missing = binary.source or {}, (binary.fallback or {}).missing
  untold[binary] = nil
  if binary.is_optional then
    return nil
  end
  local log = binary.failed and source.mistake and (fs.read(settings.work .. "/" .. binary.path .. ".log") or "")
  local found = log and { source.mistake(log) } or {}
  if binary.failed and not found[1] then
    Progress.note(builder.failure(binary))
  elseif not binary.failed and missing and not told[missing] then
    told[missing] = true
    Progress.note(missing:gsub("fatal error: ", "") .. "; the kernel compiles without it")
  end
  return found[1] and found or nil
end

---@param list Binary[]
local function await(list)
  for _, binary in ipairs(list) do
    tasks.wait(function()
      return not under_way[binary]
    end)
  end
end

---@class BuildOptions
---@field is_quiet? boolean without a progress line
---@field is_ahead? boolean they may never be needed, so they give way to others, and nothing is said of them yet
---@field on_built? fun(binary: Binary) is told of each of them as soon as it is there

---Builds those that no other task is building.
---@param binaries Binary[]
---@param options BuildOptions
---@param on_done fun(binary: Binary)
local function build_missing(binaries, options, on_done)
  local to_compile, to_link = missing_among(binaries)
  local steps, own, made = #to_compile + #to_link, {}, {}
  local progress = not options.is_quiet and not options.is_ahead and Progress.new("compiling", steps, steps) or nil
  ---@param binary Binary
  local function release(binary)
    if own[binary] then
      mark(binary, false)
      own[binary] = nil
    end
  end
  ---@param binary Binary
  local function finish(binary)
    release(binary)
    untold[binary], made[#made + 1] = true, binary
    on_done(binary)
    if progress then
      progress:step(1, binary.path:match("([^/]*)%-%x+[.%a]*$"))
    end
  end
  for _, list in ipairs({ to_compile, to_link }) do
    for _, binary in ipairs(list) do
      mark(binary, true)
      own[binary] = true
    end
  end
  local waiting = {}
  for _, binary in ipairs(binaries) do
    if under_way[binary] and not own[binary] then
      waiting[#waiting + 1] = tasks.spawn(function()
        await({ binary })
        on_done(binary)
      end)
    elseif not own[binary] then
      on_done(binary)
    end
  end
  -- A program's name follows from its objects' names, which are known only once they are built.
  for _, program in ipairs(to_link) do
    waiting[#waiting + 1] = tasks.spawn(function()
      local is_whole = true
      await(program.needs)
      for _, object in ipairs(program.needs) do
        program.failed = program.failed or object.failed
        is_whole = is_whole and builder.is_built(object)
      end
      if not is_whole or builder.is_built(Toolchain.locate(program)) then
        release(program)
        on_done(program)
      else
        make.run({ program }, options.is_ahead, finish)
      end
    end)
  end
  if to_compile[1] then
    make.run(to_compile, options.is_ahead, finish)
  end
  for _, binary in ipairs(to_compile) do
    release(binary)
  end
  tasks.join(waiting)
  for _, program in ipairs(to_link) do
    release(program)
  end
  cache.keep(made)
end

---Builds all that can be built, and reports each compile error. The binaries' keys may change.
---@param binaries Binary[]
---@param options? BuildOptions
---@return boolean all_built
function builder.build(binaries, options)
  options = options or {}
  local mistake, all_built, is_lost = nil, true, false
  ---@param binary Binary
  local function on_done(binary)
    local is_built = not binary.failed and builder.is_built(binary)
    local found = untold[binary] and not options.is_ahead and tell(binary)
    mistake, is_lost = mistake or found, is_lost or not is_built and not binary.failed
    is_there[binary] = is_built
    if is_built and options.on_built then
      options.on_built(binary)
    end
  end
  tasks.run(function()
    build_missing(binaries, options, on_done)
    -- The host may have stopped a compile that was made ahead.
    if is_lost and not options.is_ahead then
      build_missing(binaries, options, on_done)
    end
  end)
  if mistake then
    fail.at(mistake[1], mistake[2], "%s", mistake[3])
  end
  for _, binary in ipairs(binaries) do
    all_built = all_built and not binary.failed
  end
  return all_built
end

---@return integer how many binaries are being built, or wait for that
function builder.load()
  return count_under_way
end

return builder
