-- Refuses a parameter that nothing reads. All its values would give one kernel, and noise would pick a winner.
-- Only a compile tells which headers are read, so this runs after the build.

local builder = require("build.builder")
local fail = require("core.fail")
local fs = require("core.fs")
local host_code = require("kernel.host_code")
local lists = require("core.lists")
local macros = require("kernel.macros")
local overlay = require("core.overlay")
local plan = require("run.plan")
local settings = require("core.settings")
local spelling = require("core.spelling")
local stamps = require("store.stamps")
local tokens = require("core.tokens")
local user_files = require("kernel.user_files")

local unread = {}

---@param jobs Job[] of one block
---@return string[] own the code of the user's files that went into them
---@return string[] system the paths of the others
local function files_of(jobs)
  local own, system, seen = {}, {}, {}
  for _, job in ipairs(jobs) do
    for _, binary in ipairs(plan.binaries(job)) do
      local list = binary.source and (binary.stamp or ""):match("^%x+")
      for name in stamps.names(not seen[list] and list or "") do
        local file = not name:find("^/") and overlay.find(name)
        if not seen[name] and name:find("^/usr/") then
          system[#system + 1] = name
        elseif not seen[name] and not (file and file.path:find(settings.root .. "/templates/", 1, true) == 1) then
          own[#own + 1] = file and file.content or fs.read(name) or ""
        end
        seen[name] = true
      end
      seen[list or ""] = true
    end
  end
  return own, system
end

---@param param string
---@param names table<string, boolean>
---@return boolean whether ## could make it of two names
local function could_be_pasted(param, names)
  for cut = 1, #param - 1 do
    if names[param:sub(1, cut)] and (names[param:sub(cut + 1)] or param:find("^%d+$", cut + 1)) then
      return true
    end
  end
  return false
end

---@param param string
---@param paths string[]
---@return boolean whether an #if of the system's headers asks for it, as for NDEBUG
local function is_switch(param, paths)
  for _, path in ipairs(paths) do
    local code = fs.read(path) or ""
    if code:find(param, 1, true) and code:find("#%s*[el]*if[^\n]*%f[%w_]" .. param .. "%f[^%w_]") then
      return true
    end
  end
  return false
end

---@param kernel Kernel
---@param flags string[]
---@return string[] suspects the parameters with several values that the block and its first files do not name
local function suspects_of(kernel, flags)
  local words, suspects = lists.concat({ kernel.entry }, flags), {}
  for _, values in pairs(kernel.values) do
    words[#words + 1] = table.concat(values, " ")
  end
  for _, path in pairs({ kernel.path, kernel.reference, kernel.compare }) do
    local named = host_code.is_python(path) and host_code.python_params(kernel, path)
      or macros.named_in(kernel, user_files.of(path, kernel.folders))
    words[#words + 1] = table.concat(named, " ")
  end
  local names = tokens.names(table.concat(words, "\n"))
  for _, param in ipairs(kernel.params) do
    if kernel.values[param][2] and not kernel.reads[param] and not names[param] then
      suspects[#suspects + 1] = param
    end
  end
  return suspects
end

---@param kernel Kernel
---@param jobs Job[] its points that were built
local function check(kernel, jobs)
  local suspects = suspects_of(kernel, jobs[1].source.flags)
  local own, system = files_of(suspects[1] and jobs or {})
  local code = tokens.masked(table.concat(own, "\n"))
  local names, alike = tokens.names(code), {}
  for name in pairs(names) do
    alike[#alike + 1] = not kernel.values[name] and name or nil
  end
  table.sort(alike)
  for _, param in ipairs(suspects) do
    if not (names[param] or code:find("##", 1, true) and could_be_pasted(param, names) or is_switch(param, system)) then
      local hint = spelling.suggest(param, alike):match("^did you mean [^?]*%?")
      local message = "%s has several values, but no source, header, reference or function of this block reads it; %s"
      fail.at(kernel.matrix, kernel.lines[param], message, param, hint or "for repeated runs, give REPEAT=")
    end
  end
end

---@type table<Kernel, boolean>
local is_checked = {}

---@type table<Kernel, boolean>
local has_suspects = {}

---@param job Job
---@return boolean whether its block may yet be refused
function unread.is_suspect(job)
  local kernel = job.backend.kernel
  if has_suspects[kernel] == nil then
    has_suspects[kernel] = suspects_of(kernel, job.source.flags)[1] ~= nil
  end
  return has_suspects[kernel] and not is_checked[kernel]
end

---@param jobs Job[] of one family
function unread.refuse(jobs)
  local by_kernel, kernels = {}, {}
  -- A part of a block's points may leave out those that read a parameter.
  for _, job in ipairs(settings.get("ONLY") and {} or jobs) do
    local kernel = job.backend.kernel
    if builder.is_built(job.module) and not is_checked[kernel] then
      kernels[#kernels + 1], by_kernel[kernel] = not by_kernel[kernel] and kernel or nil, by_kernel[kernel] or {}
      table.insert(by_kernel[kernel], job)
    end
  end
  for _, kernel in ipairs(kernels) do
    is_checked[kernel] = true
    check(kernel, by_kernel[kernel])
  end
end

return unread
