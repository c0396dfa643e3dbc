-- What STARTER.h says of itself; docs/extending.md lists the fields.

return {
  label = "STARTER",
  reports = { "EMPTY", "FULL", "BUSY" },
  progress = "blocking",
}
