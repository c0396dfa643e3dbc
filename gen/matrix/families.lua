-- Finds the families, gen/families/NAME.lua, and joins their backends' axes to their own.

local backends = require("matrix.backends")
local fail = require("core.fail")
local lists = require("core.lists")
local overlay = require("core.overlay")

---@class Family
---@field name string
---@field axes Axis[] the first, `backend`, is added here
---@field axis table<string, Axis> the same, by name
---@field leading_columns string[] the CSV's first columns; the remaining axes follow
---@field columns string[] what else its runner reports
---@field rates string[] columns that are empty unless the row is ok
---@field metric string the column that ranks rows
---@field better? "higher"|"lower" which way the metric is better; default higher
---@field unit string
---@field seconds fun(point: Point, target: Target, backend: Backend): number roughly how long a point takes
---@field constants? fun(point: Point, backend: Backend): table<string, Value> more values for m4
---@field skip? fun(point: Point, backend: Backend, target: Target): string? why it cannot run
---@field arguments? fun(point: Point, backend: Backend): table<string, Value> more for the runner
---@field fingerprint? fun(point: Point, backend: Backend): string? what else its result depends on
---@field complete? fun(row: Row, backend: Backend) fills the columns that the runner does not
---@field grouped_by? string[] points that agree in these axes are measured one after another
---@field runner_folders? string[] folders of C files that its runner needs beside its own
---@field uses? Uses another family's backend, for those of its backends that do not say
---@field label_column? string a column that holds a backend's label, and may stand in for `backend`
---@field contradiction? fun(row: Row): string? why a row that is read from a file cannot be true
---@field runner? string internal: its runner's folder in runners/, which has a folder for each platform
---@field source? fun(point: Point, backend: Backend): Source internal: in place of its own skeleton
---@field helpers? fun(point: Point, backend: Backend, target: Target): table<string, Binary> internal: more
---  binaries for its runner, which gets their paths under these names; it can do without one
---  whose name starts with ?
---@field timed_steps? integer internal: how many steps of a point may each take its whole TIMEOUT; default 1
---@field timeout_factor? integer internal: how many times `seconds` the default TIMEOUT allows; default 10
---@field cells? fun(point: Point, backend: Backend): Row internal: those of a row that are known before its run
---@field check_built? fun(jobs: Job[]) internal: stops the run at a mistake that only a compile shows
---@field judge? fun(rows: Row[]): table<Row, Row>, table<Row, string> internal: is given the current
---  rows after a run, and returns verdicts (gen/store/verdicts.lua), and complaints that fail the run
---@field objection? fun(row: Row): string?, boolean? internal: why the row may beat no other, and whether it
---  may still stand alone; with it, `grouped_by` names a row's problem
---@field waits_for_all? fun(job: Job): boolean internal: it may not be measured until check_built has been called
---@field pace? fun(job: Job, target: Target): string[] internal: words for the runner that depend on the rows so far,
---  and that may only cut a measurement short
---@field on_row? fun(job: Job, row: Row, target: Target): string? internal: is told of each new row, and returns
---  what the progress line shall say; the target has its toolchain if work may be done beside the measuring
---@field review? fun(jobs: table<Family, Job[]>, target: Target, free_device: fun()): Job[] internal: checks
---  the rows, and returns the jobs that must be measured again first
---@field review_binaries? fun(job: Job, target: Target): Binary[] internal: what that builds
---@field awaits? fun(row: Row): string? internal: the check that the row needs before it may win
---@field is_outdated? fun(row: Row, fingerprint: string): boolean internal: in place of comparing fingerprints
---@field on_run? fun(file: string, platform: string) internal: is told of each matrix that measures it
---@field manifests? table<string, string[]> internal: lists to keep beside its rows (gen/store/manifests.lua)
---@field view? fun(): table internal: in place of gen/charts/NAME.lua
---@field package declared table<string, Backend> as each BACKEND.lua has it
---@field package backends table<string, Backend> those that are in use

---What makes the families that no file describes, each from the blocks that share a name.
---@class Maker
---@field word string what a matrix calls such a block
---@field globals fun(locate: fun(name: string): string): table<string, any> more names for a matrix
---@field block fun(given: any, site: Site): Block
---@field gather fun(blocks: Block[], platform: string) gives all of a matrix's blocks of this kind their families
---@field stored fun(): Family[] those that have rows in WORK
---@field owns_csv fun(name: string, start: string): boolean whether NAME.csv, which starts so, is of one
---@field of_sheet fun(parsed: Sheet): Family? the one that a CSV's rows are of
---@field joined fun(a: Family, b: Family): Family one with the axes of two that have one name

local families = {}

---gen/main.lua sets it.
---@type Maker
families.maker = nil

---@return string[]
function families.names()
  return overlay.names("gen/families", "lua")
end

---Lets an axis that two backends declare take the values of both.
---@param shared Axis
---@param own Axis
---@param backend Backend
local function widen(shared, own, backend)
  if (shared.choices == nil) ~= (own.choices == nil) or shared.text ~= own.text then
    local file = backend.template:gsub("h$", "lua")
    fail.at(file, 1, "another backend has an axis %s with another kind of value; choose another name", own.name)
  end
  shared.choices = shared.choices and lists.concat(shared.choices, lists.without(own.choices, shared.choices))
  shared.min = math.min(shared.min or 1, own.min or 1)
  shared.max = shared.max and own.max and math.max(shared.max, own.max)
  shared.power_of_two = shared.power_of_two and own.power_of_two
  shared.check = shared.check == own.check and own.check or nil
  shared.compiled = shared.compiled or own.compiled or own.macro ~= nil
end

---@param family Family
---@param backend Backend
local function add_axes(family, backend)
  for _, own in ipairs(backend.axes) do
    local shared = family.axis[own.name]
    if not shared then
      shared = { name = own.name, optional = true, compiled = own.macro ~= nil or own.backends_of ~= nil }
      for field, value in pairs(own) do
        shared[field] = field ~= "default" and value or nil
      end
      local place = lists.index(family.axes, family.axis[own.after]) or #family.axes
      table.insert(family.axes, place + 1, shared)
      family.axis[own.name], shared.is_added = shared, true
    elseif shared.is_added then
      widen(shared, own, backend)
    end
  end
end

---@type table<string, Family>
local loaded = lists.memo(function(name)
  local file = "gen/families/" .. name .. ".lua"
  local family = overlay.evaluate(file)
  for _, field in ipairs({ "axes", "leading_columns", "columns", "rates", "metric", "seconds" }) do
    if not family[field] then
      fail.at(file, 1, "a family must return a table with the field `%s`", field)
    end
  end
  if not lists.contains({ "higher", "lower" }, family.better or "higher") then
    fail.at(file, 1, 'better must be "higher" or "lower"')
  end
  local backend = { name = "backend", backends_of = name, required = true, compiled = true }
  family.name, family.unit = name, family.unit or family.metric
  family.axes, family.axis, family.declared, family.backends = lists.concat({ backend }, family.axes), {}, {}, {}
  for _, axis in ipairs(family.axes) do
    family.axis[axis.name] = axis
    if axis.backends_of then
      axis.choices, axis.compiled = backends.names(axis.backends_of), true
    end
    axis.compiled = axis.compiled or axis.macro ~= nil
  end
  for _, choice in ipairs(backend.choices) do
    family.declared[choice] = backends.declared(name, choice)
    add_axes(family, family.declared[choice])
  end
  return family
end)

---@param name string one of families.names()
---@return Family
function families.get(name)
  return loaded[name]
end

---@return Family[] all that may have rows in WORK
function families.all()
  local all = {}
  for i, name in ipairs(families.names()) do
    all[i] = loaded[name]
  end
  return lists.concat(all, families.maker.stored())
end

---@param family Family
---@param name string
---@return Backend? backend nil if it has no template
function families.backend(family, name)
  if not family.backends[name] and family.declared[name] then
    family.backends[name] = backends.with_comment(family.declared[name])
  end
  return family.backends[name]
end

---What a family supplies for one command, in gen/families/NAME/COMMAND.lua.
---@param name string
---@param command string such as "export"
---@return table?
function families.support(name, command)
  local file = ("gen/families/%s/%s.lua"):format(name, command)
  return overlay.find(file) and require(("families.%s.%s"):format(name, command)) or nil
end

---@param command string
---@return string[] names of the families that support it
function families.supporting(command)
  local names = {}
  for _, name in ipairs(families.names()) do
    if families.support(name, command) then
      names[#names + 1] = name
    end
  end
  return names
end

---Turns a figure into a number that is higher the better the figure is.
---@param family Family
---@param figure number
---@return number
function families.merit(family, figure)
  return family.better == "lower" and 1 / figure or figure
end

return families
