-- The `input` axis of a family that reads a user's file.

local fs = require("core.fs")
local lists = require("core.lists")
local settings = require("core.settings")
local shell = require("core.shell")

local input_file = {}

---@type table<string, string|false>
local checksums = lists.memo(function(path)
  local checksum, is_readable = shell.capture("cksum <" .. shell.quote(settings.resolve(path)))
  return is_readable and checksum
end)

---A file's name in points and rows: its path from where the user stands, if it lies below there.
---@param name string as the matrix has it
---@param located string absolute
---@return string
function input_file.from_user(name, located)
  if name:find("^[/~]") or located == settings.cwd .. "/" .. name:gsub("^%./", "") then
    return name
  elseif name:find("^%.%./") then
    local folder, last = located:match("^(.*)/(.*)$")
    folder = shell.capture(shell.join({ "realpath", "-m", "--relative-base=" .. settings.cwd, "--", folder }))
    return folder == "." and last or folder .. "/" .. last
  end
  local prefix = settings.cwd .. "/"
  return located:sub(1, #prefix) == prefix and located:sub(#prefix + 1) or located
end

---@param path string
---@return string? problem
function input_file.unreadable(path)
  local kind = fs.kind(settings.resolve(path))
  if kind and kind ~= "file" then
    return ("the input %s is not a regular file"):format(path)
  end
  local _, problem = fs.read(settings.resolve(path), 1)
  return problem and "cannot read the input " .. problem
end

---@param point Point
---@return string? checksum of its input, so that an edit is measured again
function input_file.fingerprint(point)
  return point.input and checksums[point.input] or nil
end

return input_file
