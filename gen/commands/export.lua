-- make export

local fail = require("core.fail")
local families = require("farm.families")
local fs = require("core.fs")
local header = require("export.header")
local points = require("farm.points")
local settings = require("core.settings")

---Each compiled axis is a setting, in upper case.
---@return table<string, Value>
local function given_values()
  local values = { threads = 1, api = settings.get("ITEMS_PER_LANE") and "block" or "try" }
  for _, axis in ipairs(families.get("queue").axes) do
    local value = axis.compiled == true and settings.get(axis.name:upper())
    local number = value and not axis.choices and tonumber(value)
    values[axis.name] = number and (math.tointeger(number) or number) or value or values[axis.name]
  end
  return values
end

return function()
  local to, values = settings.get("TO"), given_values()
  if not to or not values.backend then
    fail.with("%s= is missing; try make export BACKEND=batchq CAPACITY=65536 TO=q.h", to and "BACKEND" or "TO")
  end
  ---@cast to string
  -- The header is the same on any machine, unless the user names a platform.
  local target = { platform = settings.get("PLATFORM") == "amd" and "amd" or "nvidia" }
  local case = points.of_values("queue", values, target)[1]
  for name in pairs(values) do
    if case.point[name] == nil then
      fail.with("%s takes no %s=", case.backend.name, name:upper())
    end
  end
  local reason = case.backend.stores_nothing and "it stores nothing" or points.skip_reason(case, target)
  if reason then
    fail.with("cannot export %s: %s", case.backend.name, reason)
  end

  local name = settings.get("NAME") or ("wm_" .. case.backend.name:gsub("%-", "_"))
  if not name:find("^%a[%w_]*$") or name:lower() == "wm" then
    fail.with("NAME=%s must be a C name that starts with a letter, other than wm", name)
  end
  local path = settings.resolve(to)
  local old = fs.read(path, 512)
  if old and old ~= "" and not old:find("exported by wavemill", 1, true) then
    fail.with("%s exists and is not an exported queue; remove it, or choose another TO=", to)
  end
  fs.write(path, header.write(case, target, name))
  print(("%s: %s_queue, %s of %d values"):format(to, name, case.backend.label, case.point.capacity))
end
