-- Claims to be lock-free, which a frozen wave disproves.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.h",
      ' * label = "BQ"',
      [[
 * label = "BQ"
 * progress = "lock-free"]],
    },
  },
}
