-- What the charts of the worklist and of the searches share.

local KNOBS = { "keep", "parcel", "block_size", "blocks_per_unit", "local_bytes" }

---@param view table
---@return table view with its titles, and a chart for each knob
return function(view)
  view.value_title, view.colours = "Time (ms; lower is better)", { "worklist", "levels" }
  view.axis_titles = view.axis_titles or {}
  view.axis_titles.block_size = "Block size (threads)"
  view.axis_titles.keep = "Keep (tasks)"
  view.axis_titles.parcel = "Parcel (tasks)"
  for _, knob in ipairs(KNOBS) do
    table.insert(view.charts, { name = knob, title = "against " .. knob:gsub("_", " "), style = "lines", x = knob })
  end
  return view
end
