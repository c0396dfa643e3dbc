local layout = require("families.queue.layout")

return {
  label = "BQ",
  relocatable = true,
  defaults = { layout = layout.widest, backoff = 64 },
}
