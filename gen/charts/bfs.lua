-- How bfs rows are charted and ranked. docs/families.md explains the fields.

local charts = require("families.worklist.charts")

return charts.complete(charts.of_graph_search("Breadth-first search"))
