/* The suites of `make verify`, which gen/families/worklist/verify.lua lists. */
#ifndef WM_WORKLIST_VERIFY_H
#define WM_WORKLIST_VERIFY_H

void wm_verify_worklist(void);

#endif
