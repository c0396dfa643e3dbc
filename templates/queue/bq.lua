local layout = require("families.queue.layout")

return {
  label = "BQ",
  defaults = { layout = layout.widest, backoff = 64 },
}
