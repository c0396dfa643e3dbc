-- A file that the user names for writing, as with TO=: a path, a link to one, or `-` for standard output.

local fs = require("core.fs")
local settings = require("core.settings")
local shell = require("core.shell")

local HEAD_BYTES = 512

local destination = {}

---@param name string? as the user gave it
---@return boolean
function destination.is_standard_output(name)
  return name == "-" or name == "/dev/stdout"
end

---@param name string as the user gave it
---@param is_ours fun(start: string): any whether a file that starts so may be replaced
---@return string? path behind any link; nil if another program's file is there
function destination.path_of(name, is_ours)
  local path = shell.capture("realpath -m -- " .. shell.quote(settings.resolve(name)))
  local kind = fs.kind(path)
  local start = kind == "file" and fs.read(path, HEAD_BYTES)
  return (not kind or start == "" or start and is_ours(start)) and path or nil
end

---@param name string as the user gave it
---@param content string
---@param is_ours fun(start: string): any
---@return boolean written false if another program's file is there
function destination.write(name, content, is_ours)
  if destination.is_standard_output(name) then
    io.write(content)
    return true
  end
  local path = destination.path_of(name, is_ours)
  if path then
    fs.write(path, content)
  end
  return path ~= nil
end

return destination
