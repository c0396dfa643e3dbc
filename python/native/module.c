/* wavemill._native: a request from Python's numbers. _native.pyi describes the calls. */
#include "python/native/dlpack.h"

#include <string.h>

#include "python/native/native.h"

#ifdef WP_HAS_CUDA
#define ON_CUDA(name) (&name)
#else
#define ON_CUDA(name) NULL
#endif
#define ENTRY(type) {#type, &wp_cpu_##type, ON_CUDA(wp_cuda_##type)},

typedef struct {
    const wp_platform *platform;
    const wp_library *library;
    int device;
} target;

static bool find_target(const char *type, int device, target *found)
{
    static const struct {
        const char *type;
        const wp_library *cpu, *cuda;
    } LIBRARIES[] = {WP_TYPES(ENTRY)};
    *found = (target){device < 0 ? &wp_cpu : ON_CUDA(wp_cuda), NULL, device};
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++)
        if (strcmp(type, LIBRARIES[i].type) == 0)
            found->library = device < 0 ? LIBRARIES[i].cpu : LIBRARIES[i].cuda;
    if (!found->platform)
        PyErr_SetString(PyExc_RuntimeError,
                        "wavemill was built without nvcc; install it again with nvcc on PATH");
    else if (!found->library)
        PyErr_Format(PyExc_TypeError, "wavemill cannot count samples of type %s", type);
    return found->platform && found->library;
}

static int to_address(PyObject *number, void *address)
{
    *(void **)address = PyLong_AsVoidPtr(number);
    return !PyErr_Occurred();
}

static int to_axis(PyObject *fields, void *place)
{
    wh_axis *axis = place;
    void *levels = NULL;
    int closed = 0;
    if (fields != Py_None &&
        !PyArg_ParseTuple(fields, "O&n(IiddO&p)", to_address, &axis->samples, &axis->pitch,
                          &axis->bins, &axis->spacing, &axis->lower, &axis->upper, to_address,
                          &levels, &closed))
        return 0;
    bool given = axis->spacing == WH_LEVELS || axis->spacing == WH_F64_LEVELS;
    axis->levels = given ? levels : NULL;
    axis->levels_out = given ? NULL : levels;
    axis->closed = closed;
    return 1;
}

static int run_on(target on, const wh_request *request, void *stream, uint64_t *largest)
{
    int before, error = on.platform->enter(on.device, &stream, &before);
    if (error)
        return error;
    error = on.library->run(request, stream);
    if (!error && request->notes_largest)
        error = on.platform->read(stream, (uint64_t *)request->counts + request->x.bins, largest);
    on.platform->leave(on.device, before);
    return error;
}

static PyObject *run(PyObject *module, PyObject *arguments)
{
    (void)module;
    wh_request request = {0};
    const char *type;
    void *stream;
    int device, f64_weights, notes_largest;
    target on;
    if (!PyArg_ParseTuple(arguments, "siO&nnO&O&(O&np)O&i(O&n)p", &type, &device, to_address,
                          &stream, &request.count, &request.row_length, to_axis, &request.x,
                          to_axis, &request.y, to_address, &request.weights, &request.weight_pitch,
                          &f64_weights, to_address, &request.counts, &request.count_type,
                          to_address, &request.scratch, &request.scratch_bytes, &notes_largest) ||
        !find_target(type, device, &on))
        return NULL;
    request.f64_weights = f64_weights;
    request.notes_largest = notes_largest;
    uint64_t largest = 0;
    PyThreadState *thread = PyEval_SaveThread();
    int error = run_on(on, &request, stream, &largest);
    PyEval_RestoreThread(thread);
    if (!error)
        return PyLong_FromUnsignedLongLong(largest);
    const char *problem = on.library->problem(&request);
    return PyErr_Format(problem ? PyExc_ValueError : PyExc_RuntimeError, "%s",
                        problem ? problem : on.platform->describe(error));
}

static PyObject *scratch_bytes(PyObject *module, PyObject *arguments)
{
    (void)module;
    wh_request request = {0};
    const char *type;
    void *stream = NULL;
    int device, before;
    target on;
    if (!PyArg_ParseTuple(arguments, "sinO&", &type, &device, &request.count, to_axis,
                          &request.x) ||
        !find_target(type, device, &on))
        return NULL;
    size_t bytes = 0;
    PyThreadState *thread = PyEval_SaveThread();
    if (on.platform->enter(device, &stream, &before) == 0) {
        bytes = on.library->scratch_bytes(&request, stream);
        on.platform->leave(device, before);
    }
    PyEval_RestoreThread(thread);
    return PyLong_FromSize_t(bytes);
}

PyMODINIT_FUNC PyInit__native(void)
{
    static PyMethodDef methods[] = {
        {"describe", wp_describe, METH_O, NULL},
        {"run", run, METH_VARARGS, NULL},
        {"scratch_bytes", scratch_bytes, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "wavemill._native",
                                     .m_methods = methods};
    return PyModule_Create(&definition);
}
