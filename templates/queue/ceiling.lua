return {
  label = "ceiling",
  relocatable = true,
  apis = { "try", "wait", "block" },
  stores_nothing = true,
}
