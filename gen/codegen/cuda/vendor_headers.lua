-- Finds the headers of GPU toolkits and libraries that a source includes, and that cpu has no version of.
-- They are replaced by empty files: an installed one would clash with cpu's own, and a missing one would stop
-- a kernel that does not use it.

local tokens = require("core.tokens")

local VENDORS = {
  "^cuda", "^cublas", "^cudnn", "^cufft", "^curand", "^cusolver", "^cusparse", "^cutensor", "^cupti", "^cufile",
  "^cuComplex", "^cub/", "^thrust/", "^cooperative_groups", "^crt/", "^nv[/%l]", "^nvToolsExt", "^nccl", "^npp",
  "^sm_%d+_", "^device_%l+_?%l*%.h", "^driver_%l+%.h", "^vector_functions", "^builtin_types", "^host_defines",
  "^texture_%a+", "^surface_%a+", "^channel_descriptor", "^math_functions", "^common_functions", "^library_types",
  "^hip", "^roc%l", "^rccl", "^miopen", "^torch/", "^ATen/", "^c10/", "^pybind11/", "^Python%.h",
  "^helper_[%l_]+%.h", "^mpi%.h",
}
---These are replaced even where `include` names their folder.
local NEVER_USERS = { "^cub/", "^thrust/", "^cuda/", "^hip/", "^hipcub/", "^rocprim/", "^torch/", "^ATen/", "^c10/" }

---@param path string
---@return string?
local function read(path)
  local file = io.open(path, "rb")
  local content = file and file:read("a")
  return file and file:close() and content or nil
end

---@param name string
---@param patterns string[]
---@return boolean
local function matches(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

---@param source string
---@param own string the folder of cpu's versions
---@param folders string[] of -I
---@return string[] names
return function(source, own, folders)
  local names, seen, files, users = {}, {}, { source }, {}
  for _, folder in ipairs(folders) do
    users[#users + 1] = not read(folder .. "/cuda_runtime_api.h") and folder or nil
  end
  for _, file in ipairs(files) do
    for _, name in ipairs(tokens.includes(read(file) or "", true)) do
      local found = name:match("^/.*")
      for _, folder in ipairs({ file:match("^(.*)/") or ".", table.unpack(users) }) do
        found = found or read(folder .. "/" .. name) and folder .. "/" .. name
      end
      found = not matches(name, NEVER_USERS) and found or nil
      -- Not by its path, which could grow for ever through `..`.
      local key = found and name .. "\0" .. (read(found) or "") or name
      if not seen[key] and not name:find("^templates/") and not read(own .. "/" .. name) then
        table.insert(found and files or matches(name, VENDORS) and not name:find("%.%.") and names or {}, found or name)
      end
      seen[key] = true
    end
  end
  return names
end
