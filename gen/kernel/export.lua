-- `make export` of a host function: one header with the code of each winner, and NAME_tuned, which calls the one for
-- the device and the nearest measured size.

local chooser = require("kernel.chooser")
local counterparts = require("kernel.counterparts")
local datasets = require("report.analysis.datasets")
local declarations = require("codegen.declarations")
local fail = require("core.fail")
local families = require("matrix.families")
local flatten = require("kernel.flatten")
local fs = require("core.fs")
local kernel_family = require("kernel.family")
local lists = require("core.lists")
local macros = require("kernel.macros")
local operation = require("kernel.operation")
local points = require("matrix.points")
local present = require("kernel.present")
local problem = require("kernel.problem")
local sized = require("kernel.sized")
local sources = require("codegen.sources")
local text = require("core.text")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")
local views = require("report.analysis.views")
local winners = require("report.analysis.winners")
local winners_header = require("kernel.winners_header")

---One configuration's code.
---@class Variant
---@field number integer from 0
---@field operation Operation at one of its sizes
---@field row Row

local export = {}

---The user's code for one point, with the directives that must stand outside a namespace before it.
---@param self Operation
---@param namespace string
---@return string
local function code_of(self, namespace)
  local kernel, defines, names = self.kernel, {}, {}
  local whole = flatten(kernel, false)
  local roots = tokens.names(kernel.entry .. " " .. points.tuple(kernel.block.family, self.point))
  local code = declarations.prune(whole, roots, function(declaration)
    return declaration.is_unnamed or not declaration.is_function
  end) or whole
  for _, param in ipairs(kernel.params) do
    defines[#defines + 1], names[param] = ("#define %s %s\n"):format(param, self.point[param]), true
  end
  for _, flag in ipairs(self.flags) do
    local name, value = flag:match("^%-D([%w_]+)=?(.*)")
    if name then
      defines[#defines + 1], names[name] = ("#define %s %s\n"):format(name, flag:find("=") and value or 1), true
    end
  end
  -- The point's macros take the place of the file's own header of winners.
  code = declarations.replace_directives(code, function(directive)
    local header = fs.read(directive:match('^#include "(/.*)"') or "")
    return header and user_files.is_winners(header) and macros.winners_in_place(self, header) or nil
  end)
  local outside = declarations.replace_directives(tokens.without_comments(code), function(directive)
    names[directive:match("^%s*#%s*define%s+([%w_]+)") or ""] = true
    return directive:find("^%s*#%s*pragma") and "" or nil
  end, function(between)
    return between:find("\n") and "\n" or ""
  end)
  local inside = declarations.replace_directives(code, function(directive)
    return directive:find("^%s*#%s*include") and "" or nil
  end)
  -- Each variant has the same names, so none can have C's linkage.
  inside = inside:gsub('extern%s*"C"', 'extern "C++"'):gsub(" +\n", "\n"):gsub("\n\n\n+", "\n\n")
  local unrolled = {}
  for i, item in ipairs(macros.unrolled(self)) do
    unrolled[i] = ("constexpr int %s = %s;\n"):format(item.name, item.value)
  end
  names[""] = nil
  local before, after = chooser.shield(lists.sorted_keys(names))
  local defined = table.concat(defines)
  return table.concat({
    outside:find("include") and before .. defined .. outside .. "\n" .. after or "",
    before, "namespace {\nnamespace ", namespace, " {\n", table.concat(unrolled), defined, inside,
    "\nconstexpr auto wk_entry = &", kernel.entry, ";\n",
    "template <class... wk_types> auto wk_call(wk_types... wk_all) { return ", kernel.entry, "(wk_all...); }\n",
    "}\n}\n", after,
  })
end

---@param a Argument|Struct
---@param b Argument|Struct
---@return boolean
local function are_alike(a, b)
  if a.members or b.members then
    return a.bytes == b.bytes
  end
  local is_scalar = a.role == "scalar" and not a.is_null
  return a.type == b.type and is_scalar == (b.role == "scalar" and not b.is_null) and a.is_checked == b.is_checked
    and (a.role == "input") == (b.role == "input")
end

---For each argument of a variant, the one of the first block's that it gets, or the value that its parameters give.
---@param main Operation
---@param self Operation at the same size
---@return string[] expressions
local function arguments_for(main, self)
  local taken, expressions, scalars, by_place = {}, {}, 0, {}
  for _, operand in ipairs(self.problem.operands) do
    scalars = scalars + (operand.role == "scalar" and 1 or 0)
    by_place[operand.place] = not operand.member and { operand = operand, turn = scalars } or nil
  end
  for place, argument in ipairs(self.problem.args) do
    local own = by_place[place] or {}
    local follows = argument.role == "scalar" and not problem.steady_scalars[self.kernel][own.turn]
    local found = self.kernel == main.kernel and not follows and place or nil
    for _, operand in ipairs(not follows and main.problem.operands or {}) do
      local other = main.problem.args[operand.place]
      local is_same = argument.members or not operand.member and own.operand.result == operand.result
        and (own.operand.content == operand.content or not argument.is_checked and argument.role == "inout")
      found = found or not taken[operand.place] and are_alike(argument, other) and is_same and operand.place or nil
    end
    if argument.role == "constant" then
      fail.with("%s has a constant(), which each variant would need set; pass it as a buffer", self.kernel.entry)
    elseif not found and argument.role ~= "scalar" then
      fail.with("argument %d of %s matches none of %s", place, self.kernel.entry, main.kernel.entry)
    end
    local value = argument.min and (math.type(argument.min) == "float" and "%.17g" or "%d"):format(argument.min)
    expressions[place], taken[found or 0] = found and "wk_" .. found or argument.is_null and "nullptr" or value, true
  end
  return expressions
end

---@param sweep Sweep
---@param main Kernel
---@param operation_of fun(row: Row): Operation
---@return string[] arguments that hold each size, at every size that was measured
local function size_arguments(sweep, main, operation_of)
  local found = {}
  for i, size in ipairs(sweep.sizes) do
    local misses = {}
    for _, ranking in ipairs(sweep.rankings) do
      local point = setmetatable({ [size] = tonumber(ranking[1][size]) }, { __index = operation_of(ranking[1]).point })
      for _, param in ipairs(main.params) do
        point[param] = main.values[param][1]
      end
      for place, argument in ipairs(main.field("args", point)) do
        misses[place] = misses[place] or argument.role ~= "scalar" or argument.min ~= point[size]
      end
    end
    local place = lists.index(misses, false)
      or fail.with("no argument of %s is the size %s, so no caller could tell it", main.entry, size)
    found[i] = "(double)wk_" .. place
  end
  return found
end

---@param dataset Dataset
---@return Sweep sweep of its one problem, which may have no sizes
local function only_sweep(dataset)
  local sweeps, timed = sized.sweeps(dataset), {}
  for _, row in ipairs(dataset.rows) do
    timed[#timed + 1] = row.ms and row.stale ~= "1" and not row.sizes and row or nil
  end
  for _, rows in ipairs(datasets.group(timed, { "problem", "cache" })) do
    local family = dataset.family --[[@as KernelFamily]]
    sweeps[#sweeps + 1] = { family = family, sizes = {}, rankings = { winners.rank(family, rows) }, has_failed = {} }
  end
  if #sweeps ~= 1 then
    local advice = sweeps[2] and "; pick one with ONLY='problem=... cache=...', or give the block sizes" or ""
    local problems = text.count(#sweeps, "problem")
    fail.with("%s has a winner for %s on %s%s", dataset.family.name, problems, dataset.device, advice)
  end
  return sweeps[1]
end

---@param row Row
---@return Operation
local function operation_of(row)
  local self = present.operation_of(row)
    or fail.with("no matrix has the block of %s; name the one that has with MATRIX=", row.backend)
  return self.kernel.is_host and self or fail.with("%s is a kernel, and only a host function has a launch to export; "
    .. "`make best TO=` gives its parameters, and ONLY=backend=... leaves it out", self.kernel.entry)
end

---The block whose parameters NAME_tuned has: the first that is no baseline.
---@param self Operation of any block of the problem
---@return Operation main at the same size
local function main_beside(self)
  for _, kernel in ipairs(self.kernel.siblings) do
    local point = kernel.is_host and not kernel.is_baseline and counterparts.of(kernel, {}, self)
    if point then
      return operation.of(kernel, point)
    end
  end
  return self
end

---@param name string
---@param all Dataset[] of one kernel
---@return string header
---@return integer variants
function export.header(name, all)
  local family = all[1].family --[[@as KernelFamily]]
  local variants, numbers, choosers, devices, main = {}, {}, {}, {}, nil
  ---@param row Row
  ---@return integer
  local function number_of(row)
    local key = datasets.key(row, lists.concat({ "backend", "kernel_flags" }, family.params))
    if not numbers[key] then
      numbers[key] = #variants
      table.insert(variants, { number = numbers[key], operation = operation_of(row), row = row })
    end
    return numbers[key]
  end
  for i, dataset in ipairs(all) do
    local sweep, chooser_name = only_sweep(dataset), ("%s_on_device_%d"):format(name, i)
    local first = number_of(sweep.rankings[1][1])
    main = main or main_beside(variants[1].operation)
    choosers[i] = sweep.sizes[1] and chooser.function_for(sweep, chooser_name, number_of) or ""
    devices[i] = { name = chooser.quoted(dataset.rows[1].gpu_name), choice = first }
    if sweep.sizes[1] then
      local sizes = size_arguments(sweep, main.kernel, operation_of)
      devices[i].choice = ("%s(%s)"):format(chooser_name, table.concat(sizes, ", "))
    end
  end
  local codes, calls, arguments, notes, main_namespace = {}, {}, {}, {}, nil
  for i, variant in ipairs(variants) do
    local self, row = variant.operation, variant.row
    local namespace = ("%s_variant_%d"):format(name, variant.number)
    local about = lists.concat({ row.backend .. " " .. winners_header.flags(family, row) }, views.of(family).notes(row))
    for _, library in ipairs(self.kernel.libraries) do
      about[#about + 1] = "link with -l" .. library
    end
    notes[i] = { text = chooser.commented(("%d: %s"):format(variant.number, table.concat(about, "; "))) }
    codes[i] = code_of(self, namespace)
    local passed = arguments_for(main_beside(self), self)
    calls[i] = { number = variant.number, namespace = namespace, arguments = table.concat(passed, ", ") }
    calls[i].count = #passed
    main_namespace = main_namespace or main.kernel == self.kernel and namespace or nil
  end
  if not main_namespace then
    codes[#codes + 1] = code_of(main, name .. "_signature")
  end
  for place in ipairs(main.problem.args) do
    arguments[place] = { index = place - 1 }
  end
  local constants = { skeleton = "templates/user_kernel/export/header.m4", template = main.kernel.path, name = name }
  constants.main, constants.entry = main_namespace or name .. "_signature", main.kernel.entry
  for list, items in pairs({ note = notes, device = devices, call = calls, argument = arguments }) do
    macros.add_list(constants, list, items)
  end
  local source = sources.from_skeleton(family, name .. ".h", constants, {})
  local frame = sources.as_one_file(source, constants.skeleton, {})
  return (frame:gsub("#wavemill variants\n", function()
    return table.concat(codes, "\n") .. "\n" .. table.concat(choosers, "\n")
  end)), #variants
end

---@param name string?
---@return Dataset[]? all of the kernel of that name that has rows in WORK or RESULTS; those of GPUs first
function export.datasets_of(name)
  local found = {}
  if not name or lists.contains(families.supporting("export"), name) then
    return nil
  end
  for _, dataset in ipairs(datasets.of_settings()) do
    if (dataset.family --[[@as KernelFamily]]).params and dataset.family.name == kernel_family.name_for(name) then
      table.insert(found, dataset.is_cpu and #found + 1 or 1, dataset)
    end
  end
  return found[1] and found
end

return export
