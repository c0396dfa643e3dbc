-- The columns of a family's CSV.

local lists = require("core.lists")
local overlay = require("core.overlay")

local COMMON_COLUMNS = {
  "platform", "status", "reason", "spread_pct", "samples", "repeats", "repeat_spread_pct", "started_at",
  "stale", "imported", "disturbed", "core_mhz", "memory_mhz", "temperature_c",
  "key", "template_key", "source", "compiler", "flags", "driver", "arch", "wave_size", "device_id", "commit",
  "placements", "outliers",
  "registers", "spill_bytes", "shared_bytes", "occupancy_pct", "energy_j", "energy_of", "power_w", "search", "trial",
  "mad_pct",
}

local columns = {}

---The common columns that hold text, even where it looks like a number.
---@type table<string, boolean>
columns.IS_TEXT = {}
for column in ([[gpu_name platform status reason disturbed key template_key source source_file compiler flags driver
    arch device_id commit energy_of search]]):gmatch("%S+") do
  columns.IS_TEXT[column] = true
end

---@param family Family
---@return string column that names a row's generated source; an axis has first claim on `source`
function columns.source(family)
  return family.axis.source and "source_file" or "source"
end

---@param family Family
---@return string[]
function columns.of(family)
  local axes, all = {}, {}
  for i, axis in ipairs(family.axes) do
    axes[i] = axis.name
  end
  local common = lists.concat(COMMON_COLUMNS)
  common[lists.index(common, "source")] = columns.source(family)
  for _, column in ipairs(lists.concat(family.leading_columns, axes, family.columns, common)) do
    if not lists.contains(all, column) then
      all[#all + 1] = column
    end
  end
  return all
end

---@type table<Family, table>
local charts_files = lists.memo(function(family)
  local charts = "gen/charts/" .. family.name .. ".lua"
  return overlay.find(charts) and overlay.evaluate(charts) or {}
end)

---@param family Family
---@return string? column that holds a backend's label, as the family or its charts file names it
function columns.label(family)
  return family.label_column or charts_files[family].label_column
end

---@param family Family
---@param row Row
---@param backend Backend?
---@return string? caveat that goes with the backend's name, as the family's charts file gives it
function columns.caveat(family, row, backend)
  local caveat = charts_files[family].caveat
  return caveat and caveat(row, backend) or nil
end

return columns
