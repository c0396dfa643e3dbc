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

---What the families that search a graph have in common.
---@param title string
---@return table view which the family may add to
function charts.of_graph_search(title)
  return {
    title = title,
    baseline = "levels",
    workload = { "input", "graph", "scale", "seed", "source", "source_name" },
    axis_titles = { scale = "Scale (2^scale vertices)" },

    ---@param row Row
    ---@return string
    ---@return string[]
    describe = function(row)
      return row.input or row.graph or "", { "input", "graph" }
    end,

    charts = {
      { name = "graphs", title = "by graph", style = "bars", x = "graph", with = { "scale" }, always = true },
      {
        name = "inputs", title = "by file", style = "bars", x = "input", with = { "source", "source_name" },
        always = true,
      },
      { name = "scale", title = "against size", style = "lines", x = "scale" },
    },
  }
end

return charts
