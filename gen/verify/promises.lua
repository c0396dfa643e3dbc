-- What a queue backend promises, read from its metadata, in the form that the runner's checks take.

local promises = {}

---@param _ Point
---@param backend Backend
---@return table<string, Value>
function promises.arguments(_, backend)
  return {
    reports = table.concat(backend.reports or { "EMPTY", "FULL" }, ","),
    progress = backend.progress or "blocking",
    unbounded = backend.unbounded and 1 or nil,
    stores_nothing = backend.stores_nothing and 1 or nil,
  }
end

return promises
