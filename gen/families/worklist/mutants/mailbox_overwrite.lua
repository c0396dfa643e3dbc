-- Overwrites a parcel that its block has not yet taken.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "wm_cas64(wl_mailbox_of(list, layout, number), 0, parcel, WM_RELAXED) == 0",
      "(wm_store64(wl_mailbox_of(list, layout, number), parcel, WM_RELAXED), true)",
    },
  },
}
