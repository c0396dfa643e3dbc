-- How sssp rows are charted and ranked. docs/families.md explains the fields.

local charts = require("families.worklist.charts")

local view = charts.of_graph_search("Shortest paths")
table.insert(view.workload, "weights")
view.axis_titles.delta = "Bucket width (delta)"
table.insert(view.charts, { name = "delta", title = "by bucket width", style = "bars", x = "delta" })

return charts.complete(view)
