-- A helper goes on with its owner's next request, and the old one's index.
return {
  backend = "gwfq",
  edits = {
    {
      "templates/queue/parts/index_ring_help.h",
      " &&\n           wm_load64(&request->sequence, WM_SEQ_CST) == sequence) {",
      ") {",
    },
  },
}
