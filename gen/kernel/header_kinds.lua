-- Tells what an included header is to a kernel, once the host code around that is gone.

---Those that take long to parse, each with the name that all use of it needs; false if only a host can call it.
local HEAVY = {
  ["^cub/"] = "cub", ["^thrust/"] = "thrust", ["^cuda/"] = "cuda", ["^cooperative_groups"] = "cooperative_groups",
  ["^mma%.h"] = "nvcuda", ["^torch/"] = "torch", ["^ATen/"] = "at", ["^c10/"] = "c10",
  ["^[abd-z][%l_]*$"] = "std", ["^chrono$"] = "std", ["^complex$"] = "std",
  ["^cublas"] = false, ["^cudnn"] = false, ["^cufft%."] = false, ["^cusolver"] = false, ["^cusparse"] = false,
  ["^curand%."] = false, ["^nccl"] = false, ["^pybind11/"] = false,
}

---The rest of the language's, the system's and the toolkits' headers, by the start of their names.
local LIGHT = {
  "c%l+$", "std%l+%.h", "assert%.h", "float%.h", "inttypes%.h", "limits%.h", "math%.h", "omp%.h", "string%.h",
  "time%.h", "unistd%.h", "sys/", "cuda%.h", "cuda_[%w_]+%.h", "cuComplex%.h", "curand_kernel%.h",
  "device_launch_parameters%.h", "math_constants%.h", "vector_types%.h", "hip/",
}

---@param header string as it is included, without its brackets
---@param names table<string, boolean> in the code that is left
---@return "idle"|"heavy"|"light"|"unknown" kind an unknown one may depend on the point's macros
return function(header, names)
  for pattern, needed_by in pairs(HEAVY) do
    if header:find(pattern) then
      return not names[needed_by] and "idle" or needed_by == "std" and "light" or "heavy"
    end
  end
  for _, pattern in ipairs(LIGHT) do
    if header:find("^" .. pattern) then
      return "light"
    end
  end
  return "unknown"
end
