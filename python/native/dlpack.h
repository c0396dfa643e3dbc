/* Reading a DLPack capsule. */
#ifndef WP_DLPACK_H
#define WP_DLPACK_H

#include <Python.h>

/* _native.describe(), as _native.pyi has it. */
PyObject *wp_describe(PyObject *module, PyObject *capsule);

#endif
