-- Checks who uses whom, by the rules of docs/architecture.md: lua tests/layers.lua FILE...

package.path = "gen/?.lua;" .. package.path
local fs = require("core.fs")
local lists = require("core.lists")

-- What each folder of gen/ may require, besides itself and core.
local LUA = {
  core = {},
  matrix = {},
  search = { "matrix" },
  codegen = { "matrix" },
  store = { "matrix", "codegen" },
  import = { "matrix", "search", "store" },
  build = { "matrix", "codegen", "store" },
  run = { "matrix", "search", "codegen", "store", "build" },
  verify = { "matrix", "build", "run" },
  ["report.analysis"] = { "matrix", "store", "import" },
  ["report.output"] = { "matrix", "codegen", "store", "report.analysis" },
  ["report.charts"] = { "matrix", "report.analysis", "report.output" },
  families = { "matrix", "codegen", "import", "verify" },
  charts = { "matrix", "families" },
}
-- These know no family, and do not know what a kernel is.
local SHARED = lists.without(lists.sorted_keys(LUA), { "families", "charts" })
LUA.kernel = SHARED
LUA.commands = lists.concat(SHARED, { "kernel" })
-- A template includes its own folder's files and those of lower levels. Other families are on top.
local LEVELS = { abi = 1, platform = 2, types = 3, levels = 4, queue = 4, worklist = 5 }
local TOP = 9
-- A family's runner folder may use these; they use only those before them.
local RUNNERS = { "common", "cpu", "gpu", "streaming", "history", "search", "graph" }

local families, problems = {}, {}
for _, file in ipairs(fs.list("gen/families")) do
  families[#families + 1] = file:match("^(.*)%.lua$")
end

local function check_lua(file, code, complain)
  local layer = file:find("^templates/") and "families"
    or (file:match("^gen/(report/%a+)/") or file:match("^gen/(%a+)/") or ""):gsub("/", ".")
  local own_family = file:match("^gen/families/([%w_]+)") or file:match("^templates/([%w_]+)")
  if not LUA[layer] and layer ~= "" and layer ~= "matrices" then
    complain("is in no layer")
  end
  for module in code:gmatch('require%("([%w_.]+)"%)') do
    local used, family = module:match("^report%.%a+") or module:match("^%a+"), module:match("^families%.([%w_]+)")
    if LUA[layer] and used ~= layer and used ~= "core" and not lists.contains(LUA[layer], used) then
      complain("requires " .. module)
    elseif layer == "families" and family and (LEVELS[family] or TOP) > (LEVELS[own_family] or TOP) then
      complain("requires " .. module)
    end
  end
  code = code:gsub("%-%-[^\n]*", ""):gsub('require%("[%w_.]+"%)', "")
  for _, family in ipairs(lists.contains(SHARED, layer) and families or {}) do
    if code:find('["/]' .. family .. '["/]') then
      complain("names the family " .. family)
    end
  end
  if layer ~= "kernel" and code:find("family%.params") then
    complain("asks whether a family has params")
  end
  if code:find('"tests/') then
    complain("uses tests/")
  end
end

local function may_include(file, included)
  local top, folder = file:match("^(%a+)/([%w_]+)")
  local used_top, used = included:match("^(%a+)/([%w_]+)/")
  if top == "runners" and used_top == "runners" then
    return used == folder or (lists.index(RUNNERS, used) or TOP) < (lists.index(RUNNERS, folder) or TOP)
  elseif top == "runners" then
    local is_module = included:find("^templates/[%w_]+/module%.h$")
    return used == "abi" or is_module and (used == folder or (LEVELS[used] or TOP) < (LEVELS[folder] or TOP))
  elseif used_top ~= "templates" then
    return false
  elseif file:find("^templates/[%w_]+/module%.h$") then
    return used == "abi"
  elseif included:find("/harness/") and not included:find("standalone") and not file:find("%.m4$") then
    return used == folder and file:find("/harness/")
  end
  return used == folder or (LEVELS[used] or TOP) < (LEVELS[folder] or TOP)
end

for _, file in ipairs(arg) do
  local code = assert(fs.read(file))
  local function complain(what)
    problems[#problems + 1] = ("%s %s"):format(file, what)
  end
  if file:find("%.lua$") then
    check_lua(file, code, complain)
  else
    for included in code:gsub('#include "wmg_', ""):gmatch('#include "([^"]+)"') do
      if not may_include(file, included) then
        complain("includes " .. included)
      end
    end
    if file:find("^templates/.*%.h$") and not file:find("/harness/") and not file:find("/platform/") then
      problems[#problems + 1] = code:find("[=(] ?wm_ticks%(") and file .. " reads the clock outside harness/" or nil
    end
  end
end
io.write(table.concat(problems, "\n"), problems[1] and "\n" or "")
os.exit(problems[1] and 1 or 0)
