return {
  label = "BQ",
  relocatable = true,
  defaults = { layout = "wide", backoff = 64 },
}
