-- The winners among users' kernels, as compiler flags and as a header.

local chooser = require("kernel.chooser")
local datasets = require("report.analysis.datasets")
local destination = require("core.destination")
local fail = require("core.fail")
local lists = require("core.lists")
local owned = require("core.owned")
local settings = require("core.settings")
local shell = require("core.shell")
local sized = require("kernel.sized")
local user_files = require("kernel.user_files")
local views = require("report.analysis.views")

local BANNER = user_files.WINNERS_BANNER

---@class Tuned
---@field dataset Dataset
---@field row Row

local winners_header = {}

---@param family Family
---@param row Row
---@return string flags quoted for a shell
function winners_header.flags(family, row)
  local words = {}
  for _, param in ipairs((family --[[@as KernelFamily]]).params) do
    words[#words + 1] = row[param] and ("-D%s=%s"):format(param, row[param])
  end
  for word in (row.kernel_flags or ""):gmatch("%S+") do
    words[#words + 1] = word
  end
  return shell.join(words)
end

---@param family KernelFamily
---@param row Row
---@param prefix string
---@param is_plain boolean it also defines each parameter under its own name
---@param about? string
---@return string[] lines
local function definitions_of(family, row, prefix, is_plain, about)
  local facts = { family.name .. " in " .. row.backend, about or (views.of(family).describe(row)), row.cache }
  facts = lists.concat(facts, { not about and row.ms .. " ms" or nil }, { row.baseline and "the baseline" })
  facts = lists.concat(facts, { row.kernel_flags and "compile with " .. row.kernel_flags }, views.of(family).notes(row))
  local lines = { ("/* %s */"):format(chooser.commented(table.concat(facts, "; "))) }
  for _, param in ipairs(family.params) do
    if row[param] and (row[param]:find("[%c\\]") or row[param]:find("/[/*]")) then
      fail.with("%s of %s is %s, which a macro cannot hold", param, family.name, row[param])
    elseif row[param] then
      lines[#lines + 1] = ("#define %s_%s %s"):format(prefix, param, row[param])
      lines[#lines + 1] = is_plain and ("#define %s %s"):format(param, row[param]) or nil
    end
  end
  return lines
end

---@param rows Row[]
---@param param string
---@return string type that holds its values in C
local function type_of(rows, param)
  local found = "int"
  for _, row in ipairs(rows) do
    local value = row[param] or "0"
    if not value:find("^%-?[%d.]+[eE]?[+-]?%d*$") then
      return "const char *"
    end
    found = not value:find("^%-?%d+$") and "double" or #value > 9 and found == "int" and "long long" or found
  end
  return found
end

---@param sweep Sweep
---@param name string
---@return string code of NAME_choose, which gives a struct of the winner's parameters
local function choose_function(sweep, name)
  local rows, params, members, entries = {}, sweep.family.params, {}, {}
  local nearest = chooser.function_for(sweep, name .. "_nearest", function(row)
    rows[#rows + 1] = not lists.contains(rows, row) and row or nil
    return lists.index(rows, row) --[[@as integer]]
  end)
  for i, row in ipairs(lists.concat({ {} }, rows)) do
    local cells = { row.backend and chooser.quoted(row.backend) or "0", row.baseline or "0" }
    for n, param in ipairs(params) do
      members[n] = ("    %s %s;\n"):format(type_of(rows, param), param):gsub("%* ", "*")
      cells[n + 2] = row[param] and members[n]:find("char") and chooser.quoted(row[param]) or row[param] or "0"
    end
    entries[i] = ("        {%s},\n"):format(table.concat(cells, ", "))
  end
  local before, after = chooser.shield(lists.concat(params, sweep.sizes))
  return table.concat({
    before, nearest, "\ntypedef struct {\n",
    "    const char *backend; /* null if every point has failed at some size, and this one was not measured */\n",
    "    int baseline;\n", table.concat(members), "} ", name, "_parameters;\n\n",
    ("static inline %s_parameters %s_choose"):format(name, name),
    ("(double %s)\n{\n"):format(table.concat(sweep.sizes, ", double ")),
    ("    static const %s_parameters wk_winners[] = {\n%s    };\n"):format(name, table.concat(entries)),
    ("    int wk_chosen = %s_nearest(%s);\n"):format(name, table.concat(sweep.sizes, ", ")),
    "    return wk_winners[wk_chosen < 0 ? 0 : wk_chosen];\n}\n", after,
  })
end

---A problem with sizes has macros for each size, named after it, and those of its best over all sizes. It has no
---plain ones, which would replace the names of the members of NAME_choose's result.
---@param sweep Sweep
---@param name string
---@return string[] lines
local function sweep_definitions(sweep, name)
  local prefix, overall, lines = user_files.macro_of(name), sized.overall(sweep), {}
  for _, ranking in ipairs(sweep.rankings) do
    local size = user_files.macro_of((datasets.words(ranking[1], sweep.sizes):gsub("=", "")))
    lines = lists.concat(lines, definitions_of(sweep.family, ranking[1], prefix .. "_" .. size, false))
  end
  if overall then
    local definitions = definitions_of(sweep.family, overall.worst, prefix, false, "the best over all sizes")
    lines = lists.concat(lines, definitions)
  end
  return lists.concat(lines, { "", choose_function(sweep, (name:gsub("%-", "_"))) })
end

---@param all Tuned[] of one device
---@return string[] lines
local function definitions(all)
  local items, counts, numbers, is_swept, lines = {}, {}, {}, {}, {}
  for _, winner in ipairs(all) do
    local family = winner.dataset.family
    local own = not winner.row.sizes and { winner }
      or not is_swept[winner.dataset] and sized.sweeps(winner.dataset) or {}
    is_swept[winner.dataset] = is_swept[winner.dataset] or winner.row.sizes ~= nil
    items, counts[family] = lists.concat(items, own), (counts[family] or 0) + #own
  end
  for _, item in ipairs(items) do
    local family = item.family or item.dataset.family
    numbers[family] = (numbers[family] or 0) + 1
    local name = family.name .. (counts[family] > 1 and "_" .. numbers[family] or "")
    lines = lists.concat(lines, item.rankings and sweep_definitions(item, name)
      or definitions_of(family, item.row, user_files.macro_of(name), not items[2]))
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
    lines[#lines + 1] = ("/* On %s. */"):format(chooser.commented(by_device[macro][1].row.device))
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
    winners[#winners + 1] = (winner.dataset.family --[[@as KernelFamily]]).params and winner or nil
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
