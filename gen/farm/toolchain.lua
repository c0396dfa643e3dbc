-- The compilers of one platform, and the binaries that they make.

local fail = require("core.fail")
local hash = require("core.hash")
local platforms = require("farm.platforms")
local settings = require("core.settings")
local shell = require("core.shell")
local text = require("core.text")
local tree = require("core.tree")

---One file to build. Its name holds a key of all its inputs, so it is current if it exists.
---@class Binary
---@field path string relative to WORK
---@field key string
---@field command string run in WORK, less its `-o`
---@field needs Binary[]

---@class Toolchain
---@field platform string
---@field compiler string the command that compiles kernels
---@field version string
---@field private cc string
---@field private cc_version string
---@field private user_flags string
---@field private compile_flags string
---@field private link_flags string
---@field private made table<string, Binary>
local Toolchain = {}
Toolchain.__index = Toolchain

local HOST_FLAGS = "-std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra"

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
  for i, root in ipairs(tree.roots) do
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
  return self
end

---@param arch string?
---@return string
function Toolchain:kernel_flags(arch)
  local user_flags = self.platform == "cpu" and self.user_flags or settings.get("GPUFLAGS") or ""
  return (platforms.all[self.platform].kernel_flags(arch) .. " " .. user_flags):match("^(.-)%s*$")
end

---The shared library that holds a source's kernels.
---@param source Source
---@param arch string?
---@return Binary
function Toolchain:module(source, arch)
  local name = source.path .. " " .. (arch or "")
  if not self.made[name] then
    local flags = self:kernel_flags(arch)
    local key = hash(source.key, self.version, flags)
    self.made[name] = {
      path = ("build/modules/%s-%s-%s.so"):format(source.family.name, source.stem, key),
      key = key,
      command = table.concat({ self.compiler, flags, include_flags(), "-shared", source.path }, " "),
      needs = {},
    }
  end
  return self.made[name]
end

---@param file string
---@return Binary
function Toolchain:object(file)
  if not self.made[file] then
    local flags = table.concat({ HOST_FLAGS, self.compile_flags, self.user_flags }, " ")
    local key = hash(tree.key({ file }, {}), self.cc_version, flags)
    local path = shell.quote(tree.need(file).path)
    self.made[file] = {
      path = ("build/objects/%s-%s.o"):format(file:match("([^/]*)%.c$"), key),
      key = key,
      command = table.concat({ self.cc, flags, include_flags(), "-c", path }, " "),
      needs = {},
    }
  end
  return self.made[file]
end

---@param folders string[]
---@return string[] files the C files in them
function Toolchain.c_files(folders)
  local files = {}
  for _, folder in ipairs(folders) do
    for _, name in ipairs(tree.names(folder, "c")) do
      files[#files + 1] = folder .. "/" .. name .. ".c"
    end
  end
  return files
end

---A host program, linked with the platform's device runtime.
---@param name string
---@param files string[]
---@param libraries? string more link flags
---@return Binary
function Toolchain:program(name, files, libraries)
  local runtime = Toolchain.c_files({ platforms.all[self.platform].runtime })
  local objects, paths = {}, {}
  for i, file in ipairs(text.concat(files, runtime)) do
    objects[i] = self:object(file)
    paths[i] = objects[i].path
  end
  local words = { self.cc, self.user_flags, table.concat(paths, " "), self.link_flags }
  local last = { settings.get("LDFLAGS") or "", "-pthread -ldl -lm", libraries }
  local command = table.concat(text.concat(words, last), " ")
  local key = hash(command)
  return { path = ("build/programs/%s-%s"):format(name, key), key = key, command = command, needs = objects }
end

---The program that measures a family's points.
---@param family Family
---@return Binary
function Toolchain:runner(family)
  if not self.made[family.name] then
    local folders = { "runners/common", "runners/" .. family.name }
    local files = Toolchain.c_files(text.concat(folders, family.runner_folders or {}))
    self.made[family.name] = self:program(family.name, files)
  end
  return self.made[family.name]
end

return Toolchain
