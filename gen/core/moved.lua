-- Where a released version had the files and modules that are now elsewhere. Users' code may still
-- name, or override, the old ones.

local moved = {}

---New paths, by old path.
---@type table<string, string>
moved.FILES = {
  ["runners/common/kernel.h"] = "templates/abi/kernel.h",
  ["runners/cpu/lane_calls.h"] = "templates/abi/lane_calls.h",
  ["runners/histogram/module.h"] = "templates/histogram/module.h",
  ["runners/history/operation.h"] = "templates/abi/operation.h",
  ["runners/memory/module.h"] = "templates/memory/module.h",
  ["runners/queue/module.h"] = "templates/queue/module.h",
  ["runners/queue/pattern.h"] = "templates/abi/pattern.h",
  ["runners/reduce/module.h"] = "templates/reduce/module.h",
  ["templates/memory/parts/operations.h"] = "templates/memory/harness/operations.h",
  ["templates/memory/parts/scan.h"] = "templates/memory/harness/scan.h",
  ["templates/queue/parts/results.h"] = "templates/abi/results.h",
  ["templates/reduce/parts/kernels.h"] = "templates/reduce/harness/kernels.h",
  ["templates/types/half_bits.h"] = "templates/abi/half_bits.h",
}

---Old folders, by new folder.
---@type table<string, string>
moved.FOLDERS = { ["gen/families/queue/mutants"] = "tests/mutants" }

---New module names, by old name.
---@type table<string, string>
moved.MODULES = {
  ["farm.families"] = "model.families",
  ["farm.filter"] = "model.filter",
  ["farm.matrix_file"] = "model.matrix_file",
  ["farm.points"] = "model.points",
  ["farm.results"] = "store.results",
  ["farm.store"] = "store.rows",
  ["primitives.streaming"] = "model.streaming",
  ["verify.promises"] = "families.queue.promises",
}

---The starts of the paths of the parts that used to include no other part. A backend's `parts` may list
---one of them after a stand-in of its own for what that part now includes.
moved.BARE_PARTS = {
  "templates/histogram/parts/count_", "templates/histogram/parts/fit_", "templates/queue/parts/batchq_",
  "templates/queue/parts/index_", "templates/queue/parts/turn_", "templates/queue/parts/ymc_",
}

---@type table<string, string>
local old_paths = {}
for old, new in pairs(moved.FILES) do
  old_paths[new] = old
end

---@param path string as it is now
---@return string? old
function moved.old_path(path)
  local folder, file = path:match("^(.*)(/[^/]*)$")
  return old_paths[path] or moved.FOLDERS[folder] and moved.FOLDERS[folder] .. file
end

return moved
