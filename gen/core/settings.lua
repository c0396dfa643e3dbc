-- Make's variables, and the folders that they name.

local fail = require("core.fail")
local fs = require("core.fs")
local shell = require("core.shell")

local settings = {}

---@param name string
---@return string? value nil if unset or empty
function settings.get(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

---@param name string
---@return boolean
function settings.flag(name)
  local value = settings.get(name) or "0"
  if value ~= "0" and value ~= "1" then
    fail.with("%s=%s is neither 0 nor 1", name, value)
  end
  return value == "1"
end

---@param name string
---@return integer? value a positive whole number, if set
function settings.count(name)
  local value = settings.get(name)
  local count = value and value:find("^%d+$") and math.tointeger(tonumber(value))
  if value and (not count or count < 1) then
    fail.with("%s=%s is not a positive whole number", name, value)
  end
  return count or nil
end

---wavemill's own files. Make runs every command there.
settings.root = shell.capture("pwd")
---Where the user stands, which differs from the root once wavemill is installed.
settings.cwd = settings.get("WAVEMILL_CWD") or settings.root

---@param path string as the user gave it
---@return string absolute
function settings.resolve(path)
  if path == "." then
    return settings.cwd
  end
  -- Only some shells expand a ~ that follows NAME=, and Make expands none in config.mk.
  local home, rest = path:match("^(~[%w_.-]*)(.*)")
  if home and (rest == "" or rest:find("^/")) then
    path = shell.capture("printf %s " .. home) .. rest
  end
  return path:find("^/") and path or settings.cwd .. "/" .. path
end

---A file to read: the user's own if it exists, or else one that comes with wavemill.
---@param path string as the user gave it
---@return string absolute
function settings.find(path)
  local own, shipped = settings.resolve(path), settings.root .. "/" .. path
  return not path:find("^/") and not fs.kind(own) and fs.kind(shipped) and shipped or own
end

---Holds generated/, build/, results/ and the charts.
settings.work = settings.resolve(settings.get("WORK") or ".")

return settings
