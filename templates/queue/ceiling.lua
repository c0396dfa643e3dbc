return {
  label = "ceiling",
  apis = { "try", "wait", "block" },
  stores_nothing = true,
}
