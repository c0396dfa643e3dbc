-- Lets two blocks take one parcel from a mailbox.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "(parcel = wm_exchange64(mailbox, 0, WM_ACQUIRE))",
      "((parcel = wm_load64(mailbox, WM_ACQUIRE)) && (wm_store64(mailbox, 0, WM_RELAXED), true))",
    },
  },
}
