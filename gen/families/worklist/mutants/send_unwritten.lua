-- Sends entries before every thread has written its own.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/sharing.h",
      "wm_barrier(); /* every thread's entries",
      "if (kept == 0) wm_barrier(); /* every thread's entries",
    },
  },
}
