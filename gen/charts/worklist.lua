-- How worklist rows are charted and ranked. docs/families.md explains the fields.

return require("families.worklist.charts").complete({
  workload = { "shape", "tasks", "item_bytes", "seed" },
  variants = { "queue", "queue_capacity" },
  charts = {
    { name = "shapes", title = "by shape of work", style = "bars", x = "shape", always = true },
    { name = "tasks", title = "against size", style = "lines", x = "tasks" },
    { name = "items", title = "against item size", style = "lines", x = "item_bytes" },
  },
})
