-- Writes to a page that still holds entries.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/pages.h",
      "wm_cas32(&unread[page], 0, WL_PAGE, WM_ACQUIRE) == 0",
      "wm_add32(&unread[page], WL_PAGE, WM_ACQUIRE) < WL_PAGE",
    },
  },
}
