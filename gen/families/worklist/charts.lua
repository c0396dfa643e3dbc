-- What the charts of the worklist and of the searches share.

local KNOBS = { "keep", "parcel", "block_size", "blocks_per_unit", "local_bytes" }

local charts = {}

---@param view table
---@return table view with its titles, and a chart for the queue and for each knob
function charts.complete(view)
  view.value_title, view.colours = "Time (ms)", { "worklist", "levels" }
  view.axis_titles = view.axis_titles or {}
  view.axis_titles.block_size = "Block size (threads)"
  view.axis_titles.keep = "Keep (tasks)"
  view.axis_titles.parcel = "Parcel (tasks)"
  view.phrases = {
    capacity = "the capacity set to %s",
    local_bytes = "%s bytes of shared memory",
    order = "%s order",
    page = "pages of %s {item}",
    parcel = "parcels of %s {task}",
    queue = "%s as its queue",
  }
  table.insert(view.charts, { name = "queues", title = "by queue", style = "bars", x = "queue" })
  for _, knob in ipairs(KNOBS) do
    table.insert(view.charts, { name = knob, title = "against " .. knob:gsub("_", " "), style = "lines", x = knob })
  end
  return view
end

return charts
