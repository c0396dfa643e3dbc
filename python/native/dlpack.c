#include "python/native/dlpack.h"

#include <stdbool.h>
#include <stdint.h>

/* DLTensor, with which a capsule named "dltensor" starts. */
typedef struct {
    char *data;
    int32_t device_type, device_id, dimensions;
    uint8_t code, bits;
    uint16_t lanes;
    const int64_t *shape, *strides;
    uint64_t byte_offset;
} tensor;

enum { CPU = 1, CUDA = 2, CUDA_HOST = 3, CUDA_MANAGED = 13, BOOLEAN = 6 };

static PyObject *tuple_of(const int64_t *numbers, int32_t count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int32_t i = 0; tuple && i < count; i++) {
        PyObject *number = PyLong_FromLongLong(numbers[i]);
        if (!number || PyTuple_SetItem(tuple, i, number) != 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* A new reference. The names are interned once, so that callers' look-ups need not hash them. */
static PyObject *type_name(const tensor *array)
{
    /* By DLPack's code, for 8, 16, 32 and 64 bits. */
    static const char *const NAMES[BOOLEAN + 1][4] = {
        {"int8", "int16", "int32", "int64"},
        {"uint8", "uint16", "uint32", "uint64"},
        {NULL, "float16", "float32", "float64"},
        [4] = {NULL, "bfloat16"},
        [BOOLEAN] = {"uint8"},
    };
    static PyObject *interned[BOOLEAN + 1][4];
    for (unsigned i = 0; array->code <= BOOLEAN && array->lanes == 1 && i < 4; i++) {
        if (array->bits != 8 << i || !NAMES[array->code][i])
            continue;
        PyObject **name = &interned[array->code][i];
        *name = *name ? *name : PyUnicode_InternFromString(NAMES[array->code][i]);
        return Py_XNewRef(*name);
    }
    return PyErr_Format(PyExc_TypeError,
                        "the array must hold integers, or floats of 16 to 64 bits");
}

PyObject *wp_describe(PyObject *module, PyObject *capsule)
{
    (void)module;
    const tensor *array = PyCapsule_GetPointer(capsule, "dltensor");
    if (!array)
        return NULL;
    bool on_card = array->device_type == CUDA || array->device_type == CUDA_MANAGED;
    if (!on_card && array->device_type != CPU && array->device_type != CUDA_HOST)
        return PyErr_Format(PyExc_TypeError,
                            "the array is neither on the host nor on an NVIDIA GPU");
    PyObject *type = type_name(array);
    if (!type)
        return NULL;
    int64_t size = 1;
    bool contiguous = true;
    for (int32_t i = array->dimensions; i-- > 0; size *= array->shape[i])
        contiguous &= !array->strides || array->shape[i] == 1 || array->strides[i] == size;
    return Py_BuildValue("KNiiLNN", (unsigned long long)(uintptr_t)array->data + array->byte_offset,
                         type, array->bits / 8, on_card ? array->device_id : -1, (long long)size,
                         tuple_of(array->shape, array->dimensions),
                         contiguous ? Py_NewRef(Py_None)
                                    : tuple_of(array->strides, array->dimensions));
}
