-- Sifts its pile, and forgets a request that stands.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/phases.h",
      "mine->asked && (mine->overtaken || (int32_t)(name - mine->request) > 0)",
      "mine->asked",
    },
  },
}
