-- What the runner (runners/user_kernel/) is told of a point: one setting for each value, and the binaries that
-- check it.

local builder = require("build.builder")
local fail = require("core.fail")
local hash = require("core.hash")
local host_code = require("kernel.host_code")
local lists = require("core.lists")
local npy = require("import.npy")
local oracle_of = require("kernel.oracle")
local overlay = require("core.overlay")
local python = require("core.python")
local settings = require("core.settings")
local shell = require("core.shell")
local source_of = require("kernel.source")
local sources = require("codegen.sources")
local store = require("store.rows")
local Toolchain = require("build.toolchain")

---@class Request
---@field settings table<string, Value>
---@field sources table<string, Source> of its helpers, by name
---@field oracle Oracle
---@field key string of all that, which holds wherever its files are

---Settings, and the same with each path replaced by a key of its file.
---@class Draft
---@field settings table<string, Value>
---@field keys table<string, string>

local PYTHON_SIDE = "runners/user_kernel/problem/serve.py"

---The settings of an operand that make no difference to the expected result.
local CHECKS_ONLY = { tolerance = true, absolute = true, may_race = true }

local request = {}

---@param draft Draft
---@param name string
---@param value (Value|false)?
---@param key? string
local function put(draft, name, value, key)
  local cell = math.type(value) == "float" and ("%.17g"):format(value) or value or nil
  draft.settings[name], draft.keys[name] = cell, key or cell and tostring(cell)
end

---@param draft Draft
---@param wanted fun(name: string): any
---@return string key of those settings
local function key_of(draft, wanted)
  local words = {}
  for _, name in ipairs(lists.sorted_keys(draft.keys)) do
    if wanted(name) then
      words[#words + 1] = name .. "=" .. draft.keys[name]
    end
  end
  return hash(table.concat(words, "\n"))
end

---@param draft Draft
---@param prefix string
---@param operands Operand[]
local function put_operands(draft, prefix, operands)
  for i, operand in ipairs(operands) do
    local start = ("%sarg.%d."):format(prefix, i)
    for _, field in ipairs({ "role", "type", "count", "place", "member", "offset", "room" }) do
      put(draft, start .. field, operand[field])
    end
    for _, field in ipairs({ "content", "seed", "min", "max", "result" }) do
      put(draft, start .. field, operand[field])
    end
    put(draft, start .. "stated", operand.is_stated and 1 or nil)
    put(draft, start .. "is_null", operand.is_null and 1)
    put(draft, start .. "is_bool", operand.is_bool and 1)
    put(draft, start .. "may_race", operand.may_race and 1)
    put(draft, start .. "tolerance", operand.result and operand.tolerance)
    put(draft, start .. "absolute", operand.result and operand.absolute)
    for _, field in ipairs({ "file", "expected" }) do
      local file = operand[field]
      put(draft, start .. field, file and file.path, file and npy.sums[file])
      put(draft, start .. field .. "_offset", file and file.offset)
    end
  end
end

---@param draft Draft
---@param prefix string
---@param self Operation
local function put_launch(draft, prefix, self)
  for i, direction in ipairs({ "x", "y", "z" }) do
    for _, field in ipairs({ "grid", "block", "cluster" }) do
      put(draft, prefix .. field .. "." .. direction, self[field] and self[field][i])
    end
  end
  put(draft, prefix .. "host", self.kernel.is_host and 1 or nil)
  put(draft, prefix .. "cooperative", self.kernel.is_cooperative and 1 or nil)
  put(draft, prefix .. "shared", self.shared)
end

---@param draft Draft
---@param field "reference"|"compare"
---@param self Operation
local function put_python(draft, field, self)
  local path = self.kernel[field]
  put(draft, "python_side", overlay.need(PYTHON_SIDE).path, overlay.need(PYTHON_SIDE).key)
  put(draft, field .. ".script", path, host_code.python_keys[path])
  for i, param in ipairs(host_code.python_params(self.kernel, path)) do
    put(draft, ("%s.global.%d"):format(field, i), param .. "=" .. self.point[param])
  end
end

---A key of what decides the expected result. The size of a buffer that is only room to work in does not.
---@param draft Draft
---@param oracle Operation
---@return string
local function expected_key(draft, oracle)
  return key_of(draft, function(name)
    local index, field = name:match("^oracle%.arg%.(%d+)%.(.*)")
    local operand = index and oracle.problem.operands[tonumber(index)]
    if operand then
      local is_room = not operand.result and (operand.role == "output" or operand.role == "inout" and operand.max == 0)
      return not CHECKS_ONLY[field] and (not is_room or field == "role")
    end
    return name:find("^oracle%.") or name:find("^reference%.")
  end)
end

---@param self Operation
---@return Request
local function request_of(self)
  local draft, oracle, helpers = { settings = {}, keys = {} }, oracle_of(self), {}
  local other = oracle.operation
  put_operands(draft, "", self.problem.operands)
  put_launch(draft, "", self)
  put(draft, "bytes", self.bytes)
  put(draft, "flops", self.flops)
  put(draft, "may_race", self.kernel.may_race and 1)
  put(draft, "baseline", self.kernel.is_baseline and 1 or nil)
  put(draft, "against", oracle.kind)
  put(draft, "data", self.problem.data)
  for _, name in ipairs(self.kernel.input_sets) do
    put(draft, "inputs." .. name, 1)
  end
  if other then
    put_operands(draft, "oracle.", other.problem.operands)
    put(draft, "oracle.is_compared", self.kernel.compare and 1)
  end
  if other and (oracle.kind == "trust" or oracle.kind == "baseline") then
    helpers[oracle.kind == "trust" and "oracle.module" or "?oracle.module"] = source_of(other)
    put_launch(draft, "oracle.", other)
    put(draft, "oracle.source", source_of(other).key)
  end
  for field, owner in pairs({ reference = oracle.kind == "reference" and other or nil, compare = self }) do
    local path = owner.kernel[field]
    if path and host_code.is_python(path) then
      put_python(draft, field, owner)
    elseif path then
      helpers[field .. ".library"] = host_code[field](owner)
    end
  end
  local peers = hash(self.problem.shape, self.point.problem, table.unpack(self.kernel.input_sets))
  put(draft, "peers", peers)
  put(draft, "expectation", other and expected_key(draft, other))
  local keys = { source_of(self).key, key_of(draft, tostring) }
  for _, name in ipairs(lists.sorted_keys(helpers)) do
    keys[#keys + 1] = helpers[name].key
  end
  draft.settings.references = settings.work .. "/build/references"
  draft.settings.kept_results = store.folder(self.kernel.block.family) .. ".outputs"
  return { settings = draft.settings, sources = helpers, oracle = oracle, key = hash(table.unpack(keys)) }
end

---Only the keys are remembered for all, since a large matrix has many requests and makes few.
---@type table<Operation, { key: string, sources: table<string, Source> }>
local known = setmetatable({}, { __mode = "k" })

---@param self Operation
---@return { key: string, sources: table<string, Source> }
local function outline_of(self)
  if not known[self] then
    local whole = request_of(self)
    known[self] = { key = whole.key, sources = whole.sources }
  end
  return known[self]
end

---@param self Operation
---@return table<string, Value>
function request.settings(self)
  local all = request_of(self).settings
  all.python = all.python_side and python("numpy")
  return all
end

---@param self Operation
---@return string
function request.key(self)
  return outline_of(self).key
end

---@type table<Toolchain, Binary>
local reference_programs = lists.memo(function(toolchain)
  local files = Toolchain.c_files({ "runners/user_kernel/reference", "runners/user_kernel/problem" })
  return toolchain:host_program("reference", lists.concat(files, {
    "runners/common/point.c", "runners/common/stats.c", "runners/streaming/host_work.c", "runners/streaming/types.c",
  }))
end)

---@return Source
local function tools_source()
  local constants = { skeleton = "templates/user_kernel/tools.m4", template = "templates/user_kernel/harness/tools.h" }
  ---@type any
  local owner = { name = "user_kernel" }
  local source = sources.from_skeleton(owner, "tools.c", constants, {})
  source.is_ours = true
  return source
end

---@param self Operation
---@param target Target
---@return table<string, Binary>
function request.helpers(self, target)
  local toolchain, helpers = assert(target.toolchain), {}
  for name, source in pairs(outline_of(self).sources) do
    helpers[name] = source.language and toolchain:module(source, target.arch) or toolchain:library(source)
  end
  if oracle_of(self).kind == "reference" then
    helpers["reference.program"] = reference_programs[toolchain]
  end
  if target.platform ~= "cpu" then
    helpers["tools.module"] = toolchain:module(tools_source(), target.arch)
  end
  return helpers
end

---@type table<string, boolean>
local is_prepared = {}

---Computes and keeps all that the point will ask of a reference in Python.
---@param self Operation
---@param helpers table<string, Binary> its own
function request.prepare(self, helpers)
  local reference, program = (oracle_of(self).operation or self).kernel.reference, helpers["reference.program"]
  local all = reference and program and host_code.is_python(reference) and builder.is_built(program)
    and request.settings(self)
  if all and not is_prepared[all.expectation] then
    is_prepared[all.expectation] = true
    local words = { settings.work .. "/" .. program.path, "all_variants=1" }
    for name, value in pairs(all) do
      words[#words + 1] = name .. "=" .. value
    end
    local said, succeeded = shell.capture(shell.join(words))
    if not succeeded then
      fail.with("%s", said:match("@[%w_]+=([^\n]*)") or said)
    end
  end
end

return request
