-- Rewrites, in preprocessed CUDA or HIP, what no macro can turn into C++. Lines keep their numbers.
-- templates/platform/cuda/cpu/ has the rest, and gen/codegen/cuda/ the steps.

local declarations = require("codegen.cuda.declarations")
local device_code = require("codegen.cuda.device_code")
local drop_unused = require("codegen.cuda.unused")
local launches = require("codegen.cuda.launches")
local shared = require("codegen.cuda.shared")
local Unit = require("codegen.cuda.unit")

local START = "wk_user_code_follows;"

---@class Rewriting
---@field unit Unit
---@field words table<string, boolean> of all that is kept
---@field warps_are_waves boolean
---@field variables SharedVariable[] of file scope, so far

---@param self Rewriting
---@param item CppDeclaration
local function rewrite(self, item)
  local unit, first, last = self.unit, item.first, item.last
  local words = declarations.words(unit, first, last)
  for i = first, last do
    if unit.text[i] == "__global__" or unit.text[i] == "__device__" then
      unit:replace(i, i, "")
    end
  end
  local is_device = words.__global__ or words.__device__
  if not item.body and words.__shared__ and not item.members or unit.text[first] == "__shared__" then
    local added = shared.at_file_scope(unit, item)
    table.move(added, 1, #added, #self.variables + 1, self.variables)
  elseif item.members then
    for _, member in ipairs(item.members) do
      rewrite(self, member)
    end
  elseif not item.body then
    device_code.indices(unit, first, last, self.warps_are_waves)
  elseif is_device then
    device_code.indices(unit, first, last, self.warps_are_waves)
    device_code.shifts(unit, item.body, last)
    if self.words.volatile and not declarations.words(unit, first, item.body).constexpr then
      device_code.waits(unit, item.body, last)
    end
    device_code.assembly(unit, item.body, last)
    shared.in_function(unit, item, self.variables)
  elseif self.words.cudaLaunchKernel or self.words.cudaLaunchCooperativeKernel then
    launches.casts(unit, item.body, last)
  end
  if not item.members then
    launches.chevrons(unit, first, last)
  end
end

---@param code string wavemill's own headers, and then the user's code
---@return string
return function(code)
  local start = select(2, assert(code:find(START, 1, true)))
  -- Clang would want a number after `unroll`.
  local users = code:sub(start + 1):gsub("\n#pragma n?o?unroll[^\n]*", "\n")
  local unit = Unit.new(users)
  local kept = drop_unused(unit, declarations.between(unit, 1, #unit.text, "::"), function(name)
    return code:find("namespace " .. name, 1, true) ~= nil and code:find("namespace " .. name .. "%s*[{=_:]") ~= nil
      or code:find("::" .. name .. "%s*{") ~= nil
  end)
  local self = { unit = unit, words = {}, variables = {}, warps_are_waves = users:find("wk_warps_are_waves") ~= nil }
  for _, item in ipairs(kept) do
    for word in pairs(declarations.words(unit, item.first, item.last)) do
      self.words[word] = true
    end
  end
  for _, item in ipairs(kept) do
    rewrite(self, item)
  end
  return code:sub(1, start) .. unit:render()
end
