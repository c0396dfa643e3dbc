local fs = require("core.fs")
local lists = require("core.lists")
local Sandbox = require("support.sandbox")
local shell = require("core.shell")

local page = fs.read("docs/families.md")

-- The names in the first column of the tables under a heading.
local function listed(heading)
  local section = assert((page .. "\n#"):match("\n#+ " .. heading:gsub("%p", "%%%0") .. "\n(.-)\n#"), heading)
  local names = {}
  for cell in section:gmatch("\n| (.-) |") do
    for name in cell:gmatch("`([%w_]+)") do
      table.insert(names, name)
    end
  end
  return names
end

local function matches(text, pattern)
  local found = {}
  for name in text:gmatch(pattern) do
    table.insert(found, name)
  end
  assert(found[1], "nothing matches " .. pattern)
  return found
end

describe("the family reference", function()
  local annotations = shell.capture("grep -rh -e '^---' -e '^$' gen --include='*.lua'")

  -- By class: its heading, and the fields that are not for users.
  for class, entry in pairs({
    Family = { "The description", "name axis declared backends params runner source runner_source review" },
    Axis = { "An axis", "is_added" },
    Backend = { "A backend", "name template" },
    View = { "Charts" },
    ChartKind = { "A chart", "baseline" },
    Benchmark = { "An entry of `make json`" },
    Exporter = { "Export" },
    Verifier = { "Verify" },
    CheckRequest = { "A check" },
    Mutant = { "A mutant" },
  }) do
    it("has the fields of " .. class .. ", and no others", function()
      local block = assert(annotations:match("\n%-%-%-@class " .. class .. "%f[^%w](.-)\n\n"))
      local fields, names = {}, listed(entry[1])
      for line in block:gmatch("@field ([%w_][^\n]*)") do
        -- A field whose annotation says `internal`, or limits its visibility, needs no entry either.
        local name = line:match("^[%w_]+")
        local is_internal = name == "package" or name == "private" or line:find("%f[%w]internal%f[%W]")
        if not is_internal and not (" " .. (entry[2] or "") .. " "):find(" " .. name .. " ", 1, true) then
          table.insert(fields, name)
        end
      end
      assert.same({ missing = {}, unknown = {} },
        { missing = lists.without(fields, names), unknown = lists.without(names, fields) })
    end)
  end

  it("has the skeleton's macros", function()
    local macros = matches(fs.read("templates/wavemill.m4"), "m4_define%(«(wmg_[%w_]+)")
    assert.same({ "wmg_expect", "wmg_resume" }, lists.without(macros, listed("The skeleton")))
    assert.same({}, lists.without(listed("The skeleton"), macros))
  end)

  it("has the runner's calls", function()
    local headers = shell.capture("cd runners/common && cat point.h device.h stats.h clock.h energy.h ranges.h")
      .. fs.read("templates/abi/noise.h")
    local calls, names = matches(headers, "\n[%a_][%w_ *]-(wm_[%w_]+)%("), listed("The runner")
    local others = matches([[wm_run_point wm_with_point wm_device_count wm_device_describe wm_device_open
      wm_energy_burst wm_energy_start wm_energy_finish wm_noise]], "%S+")
    assert.same({}, lists.without(calls, lists.concat(names, others)))
    assert.same({}, lists.without(names, calls))
  end)
end)

describe("a verify.lua of plain tables", function()
  local box, file = Sandbox.new(), "gen/families/triple/verify.lua"
  local verify = "verify FAMILY=triple CFLAGS=-O0"

  before_each(function()
    box:write("templates/triple/plain.lua", "return {}")
    local family = fs.read("docs/extending.md"):match("\n## Your own family\n.*")
    for path, code in (family .. page):gmatch("`([%w_/.]+)`:\n\n```%a+\n(.-\n)```") do
      box:write(path, code)
    end
  end)

  it("passes the manual's family, and fails its mutant", function()
    assert.equal("plain: 4 sizes are right", box:must("-j2 " .. verify):match("[^\n]*"))
    local result = box:make(verify .. " MUTANT=last_item")
    assert.is_false(result.ok)
    assert.matches("^violation: backend=plain block_size=64: item 62 is 62, not 558", result.out)
  end)

  it("gives the runner its settings, and leaves out the points that are skipped", function()
    box:write("templates/triple/plain.lua", 'return { skip = function(p) return p.items == 2 and "no" or nil end }')
    box:write("runners/triple/point.c", (box:read("runners/triple/point.c"):gsub(
      "wm_load_module", 'wm_report("seen", "%%s", wm_text("seed")), %0')))
    box:write(file, [[return {
      checks = function() return { { point = { block_size = 64, items = { 2, 3 } }, settings = { seed = 7 } } } end,
      summary = function(_, checks) return #checks .. " " .. checks[1].point.items .. " " .. checks[1].row.seen end,
    }]])
    assert.matches("^1 3 7", box:must(verify))
  end)

  for checks, message in pairs({
    ["{ { piont = {} } }"] = 'verify.lua:1: a check has no field "piont"; did you mean "point"',
    ["{ { point = 3 } }"] = "verify.lua:1: a check's `point` must be a table",
    ["{ { settings = { deep = true } } }"] = "verify.lua:1: a check's setting deep must",
    ["{ point = {} }"] = "verify.lua:1: `checks` must be a function that returns a list",
    ["{ { point = { item = 1 } } }"] = 'triple has no axis "item"',
  }) do
    it("says " .. message, function()
      box:write(file, ("return { checks = function() return %s end }"):format(checks))
      assert.matches(message, box:make(verify).err, 1, true)
    end)
  end
end)
