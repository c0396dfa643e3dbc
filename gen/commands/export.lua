-- make export

local destination = require("core.destination")
local exporters = require("codegen.exporters")
local fail = require("core.fail")
local header = require("codegen.header")
local kernel_export = require("kernel.export")
local points = require("matrix.points")
local settings = require("core.settings")
local text = require("core.text")

---Each compiled axis is a setting, in upper case.
---@param family Family
---@return table<string, Value>
local function given_values(family)
  local values = {}
  for _, axis in ipairs(family.axes) do
    local value = axis.compiled == true and settings.get(axis.name:upper())
    local number = value and not axis.choices and tonumber(value)
    values[axis.name] = number and (math.tointeger(number) or number) or value or nil
  end
  return values
end

---@param family Family
---@param exporter Exporter
---@param target Target
---@return Case
local function chosen_case(family, exporter, target)
  local values = given_values(family)
  values.backend = values.backend or exporter.backend
    or fail.with("BACKEND= is missing; %s has %s", family.name, table.concat(family.axis.backend.choices, ", "))
  if exporter.values then
    exporter.values(values)
  end
  local case = points.of_values(family.name, values, target)[1]
  for name in pairs(values) do
    if case.point[name] == nil then
      fail.with("%s takes no %s=", case.backend.name, name:upper())
    end
  end
  local reason = exporter.excludes and exporter.excludes(case.backend)
    or exporter.refusal and exporter.refusal(case) or points.skip_reason(case, target)
  return reason and fail.with("cannot export %s: %s", case.backend.name, reason) or case
end

---@param usual string
---@return string name that NAME= gives, or the usual one
local function c_name(usual)
  local name = settings.get("NAME") or usual:gsub("%-", "_")
  if not name:find("^%a[%w_]*$") or name:lower() == "wm" then
    fail.with("NAME=%s must be a C name that starts with a letter, other than wm", name)
  end
  return name
end

---@return string header of the backend that the settings name
---@return string summary
local function of_backend()
  local family = exporters.chosen_family()
  local exporter = exporters.of(family.name) --[[@as Exporter]]
  -- The header is the same on any machine, unless the user names a platform.
  local target = { platform = settings.get("PLATFORM") == "amd" and "amd" or "nvidia" }
  local case = chosen_case(family, exporter, target)
  local name = c_name(exporter.name or ("wm_" .. case.backend.name))
  return header.of(case, target, name), exporter.summary and exporter.summary(case, name) or case.backend.label
end

---@param all Dataset[]
---@return string header of a user's host function, at its winners
---@return string summary
local function of_winners(all)
  local name = c_name((all[1].family.name:gsub("%-kernel$", "")))
  local content, variants = kernel_export.header(name, all)
  return content, ("%s_tuned, with %s for %s"):format(name, text.count(variants, "variant"), text.count(#all, "device"))
end

return function()
  local measured = kernel_export.datasets_of(settings.get("FAMILY"))
  local content, summary = (measured and of_winners or of_backend)(measured or {})
  local to = settings.get("TO") or fail.with("TO= is missing; it names the header to write")
  local is_written = destination.write(to, content, function(start)
    return start:find(header.MARK)
  end)
  if not is_written then
    fail.with("%s exists and is not an exported header; remove it, or choose another TO=", to)
  elseif not destination.is_standard_output(to) then
    print(("%s: %s"):format(to, summary))
  end
end
