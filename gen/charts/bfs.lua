-- How bfs rows are charted and ranked. docs/families.md explains the fields.

return require("families.worklist.charts").complete({
  title = "Breadth-first search",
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
})
