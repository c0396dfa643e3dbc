-- The compilers of one platform, and the binaries that they make.

local cuda_cpp = require("build.cuda_cpp")
local depfiles = require("build.depfiles")
local fail = require("core.fail")
local hash = require("core.hash")
local lists = require("core.lists")
local overlay = require("core.overlay")
local platforms = require("build.platforms")
local settings = require("core.settings")
local shell = require("core.shell")

---One file to build. Its name holds a key of all its inputs, so it is current if it exists.
---@class Binary
---@field pattern string its path, with %s for the key
---@field request string a key of all its inputs but the files that it includes or links
---@field command string run in WORK, less its `-o` and the objects that it links
---@field input? string of a module: its source, which follows the command
---@field fallback? { flags: string, read?: string[], missing?: string } of a module that is compiled another way
---@field needs Binary[] the objects that it links
---@field libraries? string the flags that follow them
---@field source? Source of a module
---@field is_optional? boolean its failure is not to be told
---@field second_pass? string flags for a run of the preprocessor that reports what -MD leaves out
---@field path string relative to WORK; Toolchain.locate sets this and the next three
---@field key string
---@field stamp? string of the files that it includes
---@field is_known boolean whether its key is final; if not, only a compile can tell
---@field failed? boolean this run could not build it

---@class Toolchain
---@field platform string
---@field compiler string the command that compiles kernels
---@field version string
---@field private cc string
---@field private cc_version string
---@field private user_flags string
---@field private compile_flags string
---@field private link_flags string
---@field private includes string
---@field private made table<string, Binary>
local Toolchain = {}
Toolchain.__index = Toolchain

local HOST_FLAGS = "-std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra"
local HOST_CXX_FLAGS = "-std=gnu++17 -O2 -Wall"
local LIBRARY_FLAGS = "-shared -fPIC -fvisibility=hidden -s -Wl,--build-id=none,--no-undefined"

---@param command string
---@param variable string
---@return string
local function version_of(command, variable)
  local output, succeeded = shell.capture("LC_ALL=C " .. command .. " --version")
  if not succeeded then
    fail.with("cannot run the compiler `%s`; set %s=, or see `make doctor`", command, variable)
  end
  local nvcc, hip = output:match("release [%d.]+, V([%d.]+)"), output:match("HIP version: (%S+)")
  return nvcc and "nvcc " .. nvcc or hip and "hipcc " .. hip or output:match("[^\n]*")
end

---@return string
local function include_flags()
  local flags = {}
  for i, root in ipairs(overlay.roots) do
    flags[i] = shell.quote("-I" .. root)
  end
  return table.concat(flags, " ")
end

---@param name string a platform
---@param extra_flags? string for host code and cpu kernels, after CFLAGS
---@return Toolchain
function Toolchain.new(name, extra_flags)
  local platform, cc = platforms.all[name], settings.get("CC") or "cc"
  local compiler = settings.get(platform.compiler_variable) or platform.compiler or cc
  local self = setmetatable({ platform = name, compiler = compiler, cc = cc, made = {} }, Toolchain)
  self.version = version_of(compiler, platform.compiler_variable)
  self.cc_version = compiler == cc and self.version or version_of(cc, "CC")
  self.user_flags = table.concat({ settings.get("CFLAGS") or "", extra_flags }, " ")
  self.compile_flags, self.link_flags = platform.host_flags(compiler)
  self.includes = include_flags()
  return self
end

---@param arch string?
---@return string
function Toolchain:kernel_flags(arch)
  local user_flags = self.platform == "cpu" and self.user_flags or settings.get("GPUFLAGS") or ""
  return (platforms.all[self.platform].kernel_flags(arch) .. " " .. user_flags):match("^(.-)%s*$")
end

---Gives a binary its key and its path, from what is now known of its inputs.
---@param binary table
---@return Binary
function Toolchain.locate(binary)
  local keys = { binary.request }
  binary.stamp = not binary.needs[1] and depfiles.stamp(binary.request) or nil
  binary.is_known = binary.needs[1] ~= nil or binary.stamp ~= nil
  for i, object in ipairs(binary.needs) do
    keys[i + 1], binary.is_known = object.key, binary.is_known and object.is_known
  end
  binary.key = hash(table.concat(keys), binary.stamp or "")
  binary.path = binary.pattern:gsub("%%s", binary.key)
  return binary
end

---The shared library that holds a source's kernels.
---@param source Source
---@param arch string?
---@return Binary
function Toolchain:module(source, arch)
  local name = source.path .. " " .. (arch or "")
  if not self.made[name] then
    local flags = self:kernel_flags(arch)
    flags = source.is_ours and flags .. " " .. (platforms.all[self.platform].exact_flags or "") or flags
    local recipe = source.language and cuda_cpp(source, self.platform, self.compiler, flags, version_of)
      or { start = self.compiler .. " " .. flags, output = "-shared", extension = "so", key = flags }
    self.made[name] = Toolchain.locate({
      pattern = "build/modules/" .. source.family.name .. "-" .. source.stem .. "-%s." .. recipe.extension,
      request = hash(source.key, self.version, recipe.key),
      command = table.concat({ recipe.start, self.includes, recipe.output, recipe.last or "" }, " "),
      input = shell.quote(source.path),
      needs = {},
      source = source,
      second_pass = platforms.all[self.platform].second_pass,
    })
  end
  return self.made[name]
end

---@param file string
---@return Binary
function Toolchain:object(file)
  if not self.made[file] then
    local flags, found = table.concat({ HOST_FLAGS, self.compile_flags, self.user_flags }, " "), overlay.need(file)
    self.made[file] = Toolchain.locate({
      pattern = "build/objects/" .. file:match("([^/]*)%.c$") .. "-%s.o",
      request = hash(file, found.key, self.cc_version, flags),
      command = table.concat({ self.cc, flags, self.includes, "-c", shell.quote(found.path) }, " "),
      needs = {},
    })
  end
  return self.made[file]
end

---A shared library of a user's host code, in C or C++. Sources that compile to the same code give the same bytes.
---@param source Source
---@return Binary
function Toolchain:library(source)
  if not self.made[source.path] then
    local is_c, cxx = source.path:find("%.c$"), settings.get("CXX") or "c++"
    local usual = is_c and HOST_FLAGS or HOST_CXX_FLAGS
    local flags = table.concat({ usual, self.user_flags, shell.join(source.flags) }, " ")
    local words = { is_c and self.cc or cxx, flags, self.includes, LIBRARY_FLAGS, shell.quote(source.path), "-lm" }
    self.made[source.path] = Toolchain.locate({
      pattern = "build/modules/" .. source.family.name .. "-" .. source.stem .. "-%s.so",
      request = hash(source.key, is_c and self.cc_version or version_of(cxx, "CXX"), flags, LIBRARY_FLAGS),
      command = table.concat(words, " "),
      needs = {},
      source = source,
    })
  end
  return self.made[source.path]
end

---@param folders string[]
---@return string[] files the C files in them
function Toolchain.c_files(folders)
  local files = {}
  for _, folder in ipairs(folders) do
    for _, name in ipairs(overlay.names(folder, "c")) do
      files[#files + 1] = folder .. "/" .. name .. ".c"
    end
  end
  return files
end

---@param name string
---@param files string[]
---@param libraries? string more link flags
---@return Binary
function Toolchain:host_program(name, files, libraries)
  local objects = {}
  for i, file in ipairs(files) do
    objects[i] = self:object(file)
  end
  local command = self.cc .. " " .. self.user_flags
  local last = table.concat({ libraries or "", settings.get("LDFLAGS") or "", "-pthread -ldl -lm" }, " ")
  local request = hash(name, command, last, table.unpack(files))
  self.made[request] = self.made[request] or Toolchain.locate({
    pattern = "build/programs/" .. name .. "-%s",
    request = request,
    command = command,
    needs = objects,
    libraries = last,
  })
  return self.made[request]
end

---A host program, linked with the platform's device runtime.
---@param name string
---@param files string[]
---@param libraries? string more link flags
---@return Binary
function Toolchain:program(name, files, libraries)
  local runtime = Toolchain.c_files({ platforms.all[self.platform].runtime })
  return self:host_program(name, lists.concat(files, runtime), self.link_flags .. " " .. (libraries or ""))
end

---The program that measures a family's points.
---@param family Family
---@return Binary
function Toolchain:runner(family)
  local own = family.runner or family.name
  if not self.made[own] then
    local folders = { "runners/common", "runners/" .. own }
    folders[3] = family.runner and folders[2] .. "/" .. self.platform
    self.made[own] = self:program(own, Toolchain.c_files(lists.concat(folders, family.runner_folders or {})))
  end
  return self.made[own]
end

return Toolchain
