-- make new-kernel

local fail = require("core.fail")
local fs = require("core.fs")
local overlay = require("core.overlay")
local settings = require("core.settings")

local FILES = { [".cu"] = "kernel.cu", ["_reference.c"] = "kernel_reference.c", [".lua"] = "kernel.lua" }
---Words that a kernel cannot be called, among those that one might try.
local TAKEN = " main reference float double int long short char default new delete template class struct switch case "
  .. "if else for do while and or xor not union min max abs exp log pow sqrt sin cos tan tanh erf fma round floor ceil "
  .. "select index div remove gamma "

return function()
  local name = settings.get("NAME") or fail.with("name the kernel: make new-kernel NAME=mine")
  if not name:find("^%a[%w_]*$") or #name > 40 then
    fail.with("a kernel's name is a letter, then at most 39 letters, digits or underscores; not `%s`", name)
  elseif TAKEN:find(" " .. name .. " ", 1, true) then
    fail.with("C++ or its library has the name `%s`; try my_%s", name, name)
  end
  for ending in pairs(FILES) do
    if fs.kind(settings.resolve(name .. ending)) then
      fail.with("%s exists already; choose another name", settings.resolve(name .. ending))
    end
  end
  for ending, starter in pairs(FILES) do
    local content = overlay.need("templates/starters/" .. starter).content
    fs.write(settings.resolve(name .. ending), (content:gsub("STARTER", name)))
  end
  local command = settings.get("WAVEMILL_CWD") and "wavemill" or "make"
  local message = "wrote NAME.cu, NAME_reference.c and NAME.lua; now run\n  %s -j matrix best plots MATRIX=NAME.lua"
  print((message:format(command):gsub("NAME", name)))
end
