-- A slow enqueue that runs out of cells leaves its request for a helper to deliver.
return {
  backend = "ymc",
  edits = {
    {
      "templates/queue/parts/ymc_help.h",
      "wm_cas64(&own->offer_state, wq_pending(id), wq_settled(0), WM_SEQ_CST);",
      "wq_pending(id);",
    },
  },
}
