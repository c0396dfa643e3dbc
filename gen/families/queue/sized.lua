-- A second copy of a queue's text, whose capacity is chosen at run time. Its names start with wq_sized_,
-- and each of its functions takes the capacity's logarithm as a first argument.

local includes = require("codegen.includes")
local overlay = require("core.overlay")
local tokens = require("core.tokens")

local EXTENTS = "templates/queue/fifo/extents.h"
local OPENING = [[
/* The same queue again, for a capacity of 2^log_capacity. */
#define WQ_SIZED_RUN_TIME 1
#define WQ_SIZED_LOG_CAPACITY ((int)(log_capacity % 32))
#define WQ_SIZED_CAPACITY ((int64_t)1 << WQ_SIZED_LOG_CAPACITY)
]]

local sized = {}

sized.MOST_CAPACITY = 1 << 29

---Whether it has a function or type that the copy would not rename, or a member that it could not declare.
---@param code string
---@return boolean
local function hinders_copy(code)
  code = tokens.without_comments(code)
  for _, pattern in ipairs({ "\nWM_[%u_]*DEVICE[%u_]* [^(;]-([%w_]+)%(", "\n} ([%w_]+);" }) do
    for name in code:gmatch(pattern) do
      if not name:find("^wq_") then
        return true
      end
    end
  end
  for members in code:gmatch("struct[%w_ ]*(%b{})") do
    if members:gsub("WQ_EXTENT%b()", ""):find("WQ_[%u_]*CAPACITY") then
      return true
    end
  end
  return false
end

---Whether the backend, and every part of it that names the capacity, is written with EXTENTS.
---@param backend Backend
---@return boolean
function sized.suits(backend)
  local seen = { [EXTENTS] = true }
  ---@param name string
  ---@return boolean
  local function suits(name)
    local file = overlay.need(name)
    local has_extents = file.content:find(EXTENTS, 1, true)
    seen[name] = true
    for _, included in ipairs(includes.named_in(file)) do
      if not seen[included] and not suits(included) then
        return false
      end
    end
    if has_extents then
      return not hinders_copy(file.content)
    end
    return name ~= backend.template and not file.content:find("WQ_[%u_]*CAPACITY")
  end
  return not backend.parts and suits(backend.template)
end

---@param code string the queue, with its parts copied in
---@param constants string the text before it, whose macros both copies share
---@return string
function sized.copy(code, constants)
  local kept, functions = {}, {}
  for macro in constants:gmatch("#define (WQ_[%w_]+)") do
    kept[macro] = not macro:find("CAPACITY$")
  end
  code = ("\n" .. tokens.without_comments(code)):gsub(" +\n", "\n"):gsub("%f[%w_][wW][qQ]_[%w_]*", function(word)
    return not kept[word] and word:sub(1, 3) .. (word:find("^w") and "sized_" or "SIZED_") .. word:sub(4)
  end)
  -- \1 stands for a definition's bracket, so that it is not taken for a call's.
  code = code:gsub("(\nWM_[%u_]*DEVICE[%u_]* [^(;]-(wq_sized_[%w_]+))%(", function(start, name)
    functions[name] = true
    return start .. "\1"
  end)
  code = code:gsub("(wq_sized_[%w_]+)(%)?%()", function(name, bracket)
    return functions[name] and name .. bracket .. "log_capacity, "
  end)
  code = code:gsub("\1", "(WM_UNUSED unsigned log_capacity, "):gsub("log_capacity, void%)", "log_capacity)")
  return OPENING .. code:gsub("log_capacity, %)", "log_capacity)")
end

---Follows the text that the skeleton has marked with its copy.
---@param header string
---@return string
function sized.add_copy(header)
  local before, code, after = header:match("^(.-)#wavemill copy from here\n(.-)#wavemill copy to here\n(.*)$")
  return before and before .. code .. "\n" .. sized.copy(code, before) .. after or header
end

return sized
