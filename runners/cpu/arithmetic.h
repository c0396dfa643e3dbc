/* Gives a kernel a GPU's arithmetic where that of x86-64 differs. Other processors agree with a GPU. */
#ifndef WM_ARITHMETIC_H
#define WM_ARITHMETIC_H

/* From now on, an integer division by zero gives all ones, and does not end the process. */
void wm_allow_division_by_zero(void);

#endif
