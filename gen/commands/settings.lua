-- Checks the names of the settings on the command line, before any command runs.

local exporters = require("codegen.exporters")
local fail = require("core.fail")
local families = require("matrix.families")
local lists = require("core.lists")
local overlay = require("core.overlay")
local settings = require("core.settings")
local shell = require("core.shell")
local spelling = require("core.spelling")

---@param words string
---@return string[]
local function list(words)
  local found = {}
  for word in words:gmatch("%S+") do
    found[#found + 1] = word
  end
  return found
end

local KNOWN = list([[
  MATRIX PLATFORM WORK ONLY REPEAT FORCE RETRY CLEAR_WRONG SEED TIMEOUT GPU_NAME TELEMETRY RANGES RUN_UNDER
  COMPILE_TIMEOUT RACE_SECONDS DEVICES SLURM SHARDS JOBS ARCH CC CXX NVCC HIPCC M4 LUA PYTHON GNUPLOT MAKE
  CFLAGS GPUFLAGS LDFLAGS ROCM_PATH
  RESULTS PLOTS CHARTS PAPER BASELINE NAME_FORMAT FORMAT BASE NEW THRESHOLD
  FILE FAMILY BACKEND NAME TO CAPACITY QUEUE ORDER SCHEDULES OPERATIONS
  MUTANT MEMORY SUITE TYPE BINS LOWER UPPER LEVELS ENERGY REPLAY BUDGET TESTS SID prefix DESTDIR
  WAVEMILL_COMMIT WAVEMILL_LOCKS WAVEMILL_WAVE_SIZE WAVEMILL_WORKERS]])
local ALSO_AXES = list("BACKEND CAPACITY QUEUE ORDER TYPE BINS")
---Names that other tools use, and that are therefore no misspellings of ours.
local OTHERS = list("CPPFLAGS CXXFLAGS CUFLAGS FFLAGS ASFLAGS ARFLAGS LFLAGS MFLAGS CI HOME USER PATH TERM TIME")
---The commands that take their points from the matrix, and so take no axis as a setting.
local MATRIX_COMMANDS = list("matrix generate build list command prune plots best compare json stale")

---@return string[] names the axes that `make export` takes as settings
---@return table<string, boolean> is_axis by any axis's name in upper case
local function axis_settings()
  local compiled, is_axis = {}, {}
  for _, family in ipairs(families.names()) do
    for _, axis in ipairs(families.get(family).axes) do
      is_axis[axis.name:upper()] = true
      compiled[#compiled + 1] = axis.compiled == true and axis.name:upper() or nil
    end
  end
  return compiled, is_axis
end

---Whether a family, a runner or config.mk reads it. Users add all three.
---@param name string
---@return boolean
local function is_read_somewhere(name)
  local folders = {}
  for _, root in ipairs(overlay.roots) do
    folders = lists.concat(folders, { root .. "/gen", root .. "/runners" })
  end
  local as_setting = ('(settings\\.[a-z]+|getenv)\\("%s"'):format(name)
  local in_code = shell.join(lists.concat({ "grep", "-rqsE", as_setting }, folders))
  local in_config = shell.join({ "grep", "-qsE", ("\\$[({]%s[:)}]"):format(name), settings.resolve("config.mk") })
  return name:find("^[%w_]+$") ~= nil and select(2, shell.capture(in_code .. " || " .. in_config))
end

---@param name string
---@param known string[]
---@return string? setting that differs from it in case, or by a slip or two of the fingers
local function near_miss(name, known)
  local nearest, least = nil, math.huge
  for _, candidate in ipairs(lists.contains(OTHERS, name) and {} or known) do
    local length = math.max(#name, #candidate)
    local distance = spelling.edit_distance(name:upper():sub(1, 64), candidate:upper())
    if distance < least and distance <= (length >= 8 and 2 or length >= 4 and 1 or 0) then
      nearest, least = candidate, distance
    end
  end
  return nearest
end

---An export would pass over another family's axis, such as CAPACITY= for the worklist.
---@param given string[]
local function warn_of_other_axes(given)
  local family, compiled = exporters.chosen_family(), axis_settings()
  for _, name in ipairs(given) do
    local own = family.axis[name:lower()] or {}
    if own.compiled ~= true and settings.get(name) and lists.contains(lists.concat(compiled, ALSO_AXES), name) then
      fail.warn("%s= is ignored, since it is not a setting of an exported %s", name, family.name)
    end
  end
end

---@param name string? of a family
---@return boolean whether it has settings of an export, as a user's kernel has not
local function is_described(name)
  return not name or lists.contains(families.supporting("export"), name)
end

return function()
  local commands, given = list(settings.get("WAVEMILL_COMMANDS") or ""), list(settings.get("WAVEMILL_GIVEN") or "")
  local takes_axes = #lists.without(commands, MATRIX_COMMANDS) > 0
  table.sort(given)
  for _, name in ipairs(lists.without(given, takes_axes and KNOWN or lists.without(KNOWN, ALSO_AXES))) do
    local compiled, is_axis = axis_settings()
    if is_axis[name:upper()] and not takes_axes then
      local advice = "set it in the matrix, or filter with ONLY=%s=%s"
      fail.warn("%s= is ignored, since it is an axis; " .. advice, name, name:lower(), settings.get(name) or "")
    elseif not lists.contains(compiled, name) and not is_read_somewhere(name) then
      local meant = near_miss(name, takes_axes and lists.concat(KNOWN, compiled) or KNOWN)
      if meant then
        fail.with("unknown setting %s=; did you mean %s=?", name, meant)
      end
      fail.warn("%s= is not a setting of wavemill; it is only passed on in the environment", name)
    end
  end
  if #commands == 1 and commands[1] == "export" and is_described(settings.get("FAMILY")) then
    warn_of_other_axes(given)
  end
end
