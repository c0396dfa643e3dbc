-- Never looks around while its batches stay small.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/blockwise.h",
      "worker->patience--;",
      "",
    },
  },
}
