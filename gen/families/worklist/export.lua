-- `make export FAMILY=worklist`. docs/families.md explains the fields.

return {
  prefix = "wl",
  backend = "blockwise",
  name = "worklist",

  ---@param case Case
  ---@param name string
  ---@return string
  summary = function(case, name)
    return ("%s_worklist, over %s"):format(name, case.point.queue)
  end,
}
