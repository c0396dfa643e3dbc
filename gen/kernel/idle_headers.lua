-- Tells which heavy headers a kernel has no use for, once the host code around it is gone.

---Headers by pattern, each with the name that all use of it needs; false for a library that only a host can call.
local HEAVY = {
  ["^cub/"] = "cub", ["^thrust/"] = "thrust", ["^cuda/"] = "cuda", ["^cooperative_groups"] = "cooperative_groups",
  ["^mma%.h"] = "nvcuda", ["^torch/"] = "torch", ["^ATen/"] = "at", ["^c10/"] = "c10",
  ["^[abd-z][%l_]*$"] = "std", ["^chrono$"] = "std", ["^complex$"] = "std",
  ["^cublas"] = false, ["^cudnn"] = false, ["^cufft%."] = false, ["^cusolver"] = false, ["^cusparse"] = false,
  ["^curand%."] = false, ["^nccl"] = false, ["^pybind11/"] = false,
}

---@param header string as it is included, without its brackets
---@param names table<string, boolean> in the code that is left
---@return boolean
return function(header, names)
  for pattern, needed_by in pairs(HEAVY) do
    if header:find(pattern) then
      return not names[needed_by]
    end
  end
  return false
end
