-- Takes a request that is 2^31 old for one that stands, in every phase.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "mine->overtaken = true;",
      "",
    },
  },
}
