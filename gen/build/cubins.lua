-- Reads a user's kernel in a cubin, which is an ELF file. runners/user_kernel/nvidia/cubin.c finds it the same way.

local cubins = {}

local RELA, REL, SYMBOL_BYTES = 4, 9, 24
local POINTER = "wk_kernel"
local DATA = { ".nv.constant3", ".nv.global.init" }

---@class Section
---@field type integer
---@field content string
---@field bytes integer
---@field info integer
---@field stride integer

---@param cubin string
---@return table<integer|string, Section> sections by number, from 0, and by name
local function sections_of(cubin)
  local start, size, count, names = string.unpack("<I8xxxxxxxxxxI2I2I2", cubin, 41)
  local sections, name_at = {}, {}
  for i = 0, count - 1 do
    local name, type, offset, bytes, info, stride =
      string.unpack("<I4I4" .. ("x"):rep(16) .. "I8I8xxxxI4xxxxxxxxI8", cubin, start + i * size + 1)
    local content = cubin:sub(offset + 1, offset + bytes)
    sections[i] = { type = type, content = content, bytes = bytes, info = info, stride = stride }
    name_at[i] = name
  end
  for i = 0, count - 1 do
    sections[string.unpack("z", sections[names].content, name_at[i] + 1)] = sections[i]
  end
  return sections
end

---@param sections table<integer|string, Section>
---@return string? name of the function that POINTER starts with the address of
local function kernel_name(sections)
  local symbols, names = sections[".symtab"].content, sections[".strtab"].content
  local home, offset
  for at = 1, #symbols, SYMBOL_BYTES do
    local name, section, value = string.unpack("<I4xxI2I8", symbols, at)
    if string.unpack("z", names, name + 1) == POINTER then
      home, offset = section, value
    end
  end
  for _, list in ipairs(sections) do
    local applies = (list.type == RELA or list.type == REL) and list.info == home
    for at = 1, applies and list.bytes or 0, applies and list.stride or 1 do
      local place, symbol = string.unpack("<I8xxxxI4", list.content, at)
      if place == offset then
        return (string.unpack("z", names, string.unpack("<I4", symbols, symbol * SYMBOL_BYTES + 1) + 1))
      end
    end
  end
end

---@param cubin string
---@return string? code the kernel's instructions, and its bytes of shared memory; nil if the file is not whole
function cubins.kernel_code(cubin)
  local is_whole, code = pcall(function()
    local sections = sections_of(cubin)
    local name = kernel_name(sections)
    return sections[".text." .. name].content .. (sections[".nv.shared." .. name] or { bytes = 0 }).bytes
  end)
  return is_whole and code or nil
end

---@param cubin string
---@return { section: string, content: string }[] variables those that start with anything but zeros
local function data_in(cubin)
  local sections, variables = sections_of(cubin), {}
  local symbols = sections[".symtab"].content
  for at = 1, #symbols, SYMBOL_BYTES do
    local home, offset, bytes = string.unpack("<xxxxxxI2I8I8", symbols, at)
    for _, name in ipairs(DATA) do
      local content = sections[name] and sections[name] == sections[home]
        and sections[name].content:sub(offset + 1, offset + bytes)
      variables[#variables + 1] = content and content:find("[^\0]") and { section = name, content = content } or nil
    end
  end
  return variables
end

---@param part string a cubin
---@param whole string another, which may hold more
---@return boolean whether they have the same kernel, and the second has all of the first's data
function cubins.agree(part, whole)
  local code = cubins.kernel_code(part)
  if not code or code ~= cubins.kernel_code(whole) then
    return false
  end
  local sections = sections_of(whole)
  for _, variable in ipairs(data_in(part)) do
    if not (sections[variable.section] or { content = "" }).content:find(variable.content, 1, true) then
      return false
    end
  end
  return true
end

---Gives one namespace's pointers to its kernel and constants the names that they would have outside it.
---@param cubin string
---@param namespace string
---@return string cubin of the same length
function cubins.choose(cubin, namespace)
  local start = ("_ZN%d%s"):format(#namespace, namespace)
  return (cubin:gsub("%f[^\0](" .. start .. "%d+(wk_[%l_]+%d*)E)%f[\0]", function(mangled, name)
    return name .. ("\0"):rep(#mangled - #name)
  end))
end

return cubins
