-- Claims to be lock-free, which a frozen wave disproves.
return {
  backend = "bq",
  edits = {
    {
      "templates/queue/bq.lua",
      'label = "BQ",',
      'label = "BQ", progress = "lock-free",',
    },
  },
}
