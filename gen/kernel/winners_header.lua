-- The winners among users' kernels, as compiler flags and as a header.

local destination = require("core.destination")
local fail = require("core.fail")
local lists = require("core.lists")
local owned = require("core.owned")
local settings = require("core.settings")
local shell = require("core.shell")
local user_files = require("kernel.user_files")
local views = require("report.analysis.views")

local BANNER = user_files.WINNERS_BANNER

---@class Tuned
---@field family Family
---@field row Row

local winners_header = {}

---@param family Family
---@param row Row
---@return string flags quoted for a shell
function winners_header.flags(family, row)
  local words = {}
  for _, param in ipairs(assert(family.params)) do
    words[#words + 1] = row[param] and ("-D%s=%s"):format(param, row[param])
  end
  for word in (row.kernel_flags or ""):gmatch("%S+") do
    words[#words + 1] = word
  end
  return shell.join(words)
end

---@param plain string
---@return string safe in a comment
local function commented(plain)
  return (plain:gsub("%c", " "):gsub("%*/", "* /"):gsub("/%*", "/ *"))
end

---@param winners Tuned[] of one device
---@return string[] lines
local function definitions(winners)
  local lines, counts, numbers = {}, {}, {}
  for _, winner in ipairs(winners) do
    counts[winner.family] = (counts[winner.family] or 0) + 1
  end
  for _, winner in ipairs(winners) do
    local family, row = winner.family, winner.row
    numbers[family] = (numbers[family] or 0) + 1
    local prefix = user_files.macro_of(family.name) .. (counts[family] > 1 and "_" .. numbers[family] or "")
    local about = { family.name .. " in " .. row.backend, row.problem, row.cache, row.ms .. " ms" }
    about[#about + 1] = row.kernel_flags and "compile with " .. row.kernel_flags
    about = lists.concat(about, views.of(family).notes(row))
    lines[#lines + 1] = ("/* %s */"):format(commented(table.concat(about, "; ")))
    for _, param in ipairs(assert(family.params)) do
      if row[param] and (row[param]:find("[%c\\]") or row[param]:find("/[/*]")) then
        fail.with("%s of %s is %s, which a macro cannot hold", param, family.name, row[param])
      elseif row[param] then
        lines[#lines + 1] = ("#define %s_%s %s"):format(prefix, param, row[param])
        if not winners[2] then
          lines[#lines + 1] = ("#define %s %s"):format(param, row[param])
        end
      end
    end
  end
  return lines
end

---@param winners Tuned[]
---@return string
local function header_of(winners)
  local by_device, lines, choices = {}, {}, {}
  for _, winner in ipairs(winners) do
    local macro = "TUNED_FOR_" .. user_files.macro_of(winner.row.gpu_name)
    by_device[macro] = lists.concat(by_device[macro] or {}, { winner })
  end
  local macros = lists.sorted_keys(by_device)
  for i, macro in ipairs(macros) do
    lines[#lines + 1] = macros[2] and ("\n#%s defined(%s)"):format(i == 1 and "if" or "elif", macro) or ""
    lines[#lines + 1] = ("/* On %s. */"):format(commented(by_device[macro][1].row.device))
    lines, choices[i] = lists.concat(lines, definitions(by_device[macro])), "-D" .. macro
  end
  if macros[2] then
    lines[#lines + 1] = ('\n#else\n#error "choose a device: %s"\n#endif'):format(table.concat(choices, ", "))
  end
  return ("%s: the fastest parameters, by device. */\n#pragma once\n%s\n"):format(BANNER, table.concat(lines, "\n"))
end

---@param all Tuned[] of any family
---@param to string as the user gave it
function winners_header.write(all, to)
  local winners = {}
  for _, winner in ipairs(all) do
    winners[#winners + 1] = winner.family.params and winner or nil
  end
  if not winners[1] then
    fail.with("TO= writes the winners of `kernel` blocks, and there is none; `make export` writes a family's")
  end
  local is_written = destination.write(to, header_of(winners), function(start)
    return start:sub(1, #BANNER) == BANNER
  end)
  if not is_written then
    owned.refuse(settings.resolve(to), "TO")
  end
end

return winners_header
