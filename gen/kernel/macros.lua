-- The constants with which templates/user_kernel/macros.m4 puts a user's file under a point's macros.

local fs = require("core.fs")
local hash = require("core.hash")
local lists = require("core.lists")
local settings = require("core.settings")
local sources = require("codegen.sources")
local user_files = require("kernel.user_files")

local macros = {}

---A name that holds when WORK is moved, if the path is in it.
---@param path string
---@return string
function macros.portable(path)
  local work = settings.work .. "/"
  return (path .. "/"):sub(1, #work) == work and (path:sub(#work + 1):gsub("^$", ".")) or path
end

---Adds a list for wmg_each.
---@param constants table<string, Value>
---@param name string
---@param items table<string, Value>[]
function macros.add_list(constants, name, items)
  constants[name .. "_count"] = #items
  for i, item in ipairs(items) do
    for field, value in pairs(item) do
      constants[("%s_%d_%s"):format(name, i, field)] = value
    end
  end
end

---A file may include the header of its own winners. That is then included first, so that the point's macros
---can replace the winner's, and only what else the file uses of it goes into the source's key.
---@param kernel Kernel
---@param files UserFiles
---@param constants table<string, Value>
local function override_winners(kernel, files, constants)
  local headers, aliases, used = {}, {}, {}
  local names = files.winners[1] and user_files.names[files] or {}
  for i, path in ipairs(files.winners) do
    local header, devices = fs.read(path) or "", {}
    for device in header:gmatch("defined%((TUNED_FOR_[%w_]+)%)") do
      devices[#devices + 1] = "defined(" .. device .. ")"
    end
    headers[i] = { path = macros.portable(path), has_device = devices[1] and table.concat(devices, " || ") or "1" }
    headers[i].device = header:match("TUNED_FOR_[%w_]+") or "TUNED"
    for line, macro in header:gmatch("(#define ([%w_]+)[^\n]*)") do
      if names[macro] and not kernel.values[macro] and not user_files.param_behind(kernel, macro) then
        used[#used + 1] = line
      end
    end
  end
  for _, macro in ipairs(lists.sorted_keys(names)) do
    local param = not kernel.values[macro] and user_files.param_behind(kernel, macro)
    if param and (fs.read(files.winners[1]) or ""):find("#define " .. macro .. " ", 1, true) then
      aliases[#aliases + 1] = { name = macro, param = param }
    end
  end
  macros.add_list(constants, "winners", headers)
  macros.add_list(constants, "alias", aliases)
  constants.winners_used = hash(table.concat(used))
end

---@param self Operation
---@param header string of winners, which the file includes
---@return string lines that give the file what it takes from that header, with the point's values
function macros.winners_in_place(self, header)
  local kernel, lines = self.kernel, {}
  local names = user_files.names[user_files.of(kernel.path, kernel.folders)]
  for macro, value in header:gmatch("#define ([%w_]+) ([^\n]*)") do
    if names[macro] and not kernel.values[macro] then
      local line = "#ifndef %s\n#define %s %s\n#endif"
      lines[#lines + 1] = line:format(macro, macro, user_files.param_behind(kernel, macro) or value)
    end
  end
  return table.concat(lines, "\n")
end

---The parameters that a file or its headers name.
---@param kernel Kernel
---@param files UserFiles
---@return string[]
function macros.named_in(kernel, files)
  local names, named = user_files.names[files], {}
  for macro in pairs(names) do
    named[kernel.values[macro] and macro or files.winners[1] and user_files.param_behind(kernel, macro) or ""] = true
  end
  named[""] = nil
  return lists.sorted_keys(named)
end

---The parameters that a `#pragma unroll` names, and that have a whole number as their value.
---@param self Operation
---@return { name: string, value: Value }[]
function macros.unrolled(self)
  local kernel, found = self.kernel, {}
  local named = user_files.unroll_names[user_files.of(kernel.path, kernel.folders)]
  for _, param in ipairs(kernel.params) do
    if named[param] and tostring(self.point[param]):find("^%d+$") then
      found[#found + 1] = { name = param, value = self.point[param] }
    end
  end
  return found
end

---@param self Operation
---@param path string the file to include
---@param sees_all boolean it gets every parameter, and not only those that it names
---@param constants table<string, Value> the skeleton's own, with `skeleton`
---@param name string of the source's file
---@return Source
function macros.source(self, path, sees_all, constants, name)
  local kernel, flags, defined = self.kernel, {}, {}
  local files = user_files.of(path, kernel.folders)
  for i, param in ipairs(sees_all and kernel.params or macros.named_in(kernel, files)) do
    defined[i] = { name = param, value = self.point[param] }
  end
  macros.add_list(constants, "param", defined)
  override_winners(kernel, files, constants)
  constants.template = macros.portable(path)
  for i, folder in ipairs(kernel.folders) do
    flags[i] = "-I" .. macros.portable(folder)
  end
  flags = lists.concat(flags, sees_all and self.flags or {})
  local source = sources.from_skeleton(kernel.block.family, name, constants, flags)
  source.unread = files.winners
  return source
end

---@param log string a compiler's
---@return string? field of the block that its first error is at
---@return string message
function macros.first_error(log)
  local first = ("\n" .. log):match("\n([^\n]*%f[^ :\n]error[ :][^\n]*)") or ""
  local field, message = first:match("^the matrix's (%a+).-error[^:]*: (.*)")
  return field, message or first
end

return macros
