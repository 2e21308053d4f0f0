/* The functions of the extension gptl._gptl. The package gptl adds what is easier said in Python.
 */
#include "region.h"

#include <dlfcn.h>
#include <pthread.h>

#include "gptl.h"
#include "modules/mpi/family.h"
#include "session/scopes.h"

/* A library that was built without MPI lacks these. */
WEAK int GPTLpr_summary(stint_comm comm);
WEAK stint_comm stint_communicator_from_fortran(int handle);

bool stint_is_fresh_fork;

void stint_attach_forked_child(void)
{
    stint_is_fresh_fork = false;
    stint_interpreter_attach(true);
}

static void after_fork(void)
{
    stint_is_fresh_fork = true;
}

/* Used bare as a decorator, `region` gets a function, which Region._of_function takes over. */
static PyObject *region(PyObject *module, PyObject *name)
{
    if (UNLIKELY(!PyUnicode_CheckExact(name) && PyCallable_Check(name))) {
        PyObject *type = PyObject_GetAttrString(module, "Region");
        PyObject *timed = type ? PyObject_CallMethod(type, "_of_function", "(O)", name) : NULL;
        Py_XDECREF(type);
        return timed;
    }
    PyObject *found = (PyObject *)stint_region_named(name);
    Py_XINCREF(found);
    return found;
}

static PyObject *start(PyObject *module, PyObject *name)
{
    (void)module;
    const struct region_object *found = stint_region_named(name);
    if (!found)
        return NULL;
    stint_notice_fork();
    stint_scopes_enter(found->name);
    Py_RETURN_NONE;
}

/* If Python has not started the region, C or Fortran may have. If not, GPTLstop explains that. */
static PyObject *stop(PyObject *module, PyObject *name)
{
    (void)module;
    const struct region_object *found = stint_region_named(name);
    if (!found)
        return NULL;
    if (!stint_scopes_leave(found->name))
        GPTLstop(PyBytes_AsString(found->text));
    Py_RETURN_NONE;
}

static PyObject *step(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    stint_notice_fork();
    GPTLstep();
    Py_RETURN_NONE;
}

static PyObject *set_fact(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *texts[2] = {NULL, NULL};
    if (!PyArg_ParseTuple(arguments, "OO", &texts[0], &texts[1]))
        return NULL;
    PyObject *key = stint_bytes_of_text(texts[0], "a fact's key");
    PyObject *value = key ? stint_bytes_of_text(texts[1], "a fact's value") : NULL;
    stint_notice_fork();
    if (value)
        GPTLset_fact(PyBytes_AsString(key), PyBytes_AsString(value));
    PyObject *result = value ? Py_NewRef(Py_None) : NULL;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return result;
}

/* Other threads run on meanwhile, since another rank may be waiting for one of them. */
static PyObject *summarise(PyObject *module, PyObject *arguments)
{
    (void)module;
    int handle = 0;
    if (!PyArg_ParseTuple(arguments, "i", &handle))
        return NULL;
    if (!GPTLpr_summary || !stint_communicator_from_fortran)
        return PyErr_Format(PyExc_RuntimeError,
                            "cannot make a summary: Stint was built without MPI");
    PyThreadState *thread = PyEval_SaveThread();
    const bool is_written = GPTLpr_summary(stint_communicator_from_fortran(handle)) == 0;
    PyEval_RestoreThread(thread);
    if (is_written)
        stint_interpreter_note_summary();
    return PyBool_FromLong(is_written);
}

static PyObject *attach(PyObject *module, PyObject *is_worker)
{
    (void)module;
    stint_is_fresh_fork = false;
    stint_interpreter_attach(is_worker == Py_True);
    Py_RETURN_NONE;
}

static PyObject *finish(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    stint_interpreter_finish();
    Py_RETURN_NONE;
}

static PyObject *mark(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    stint_notice_fork();
    stint_scopes_mark();
    Py_RETURN_NONE;
}

static PyObject *unwind(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    const char *text = stint_scopes_unwind();
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape")
                : Py_NewRef(Py_None);
}

static PyObject *begin_span(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    uint64_t beginning[2];
    stint_notice_fork();
    stint_interpreter_begin_span(beginning);
    return Py_BuildValue("KK", (unsigned long long)beginning[0], (unsigned long long)beginning[1]);
}

static PyObject *end_span(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *name = NULL;
    unsigned long long run = 0;
    unsigned long long ticks = 0;
    const struct region_object *found =
        PyArg_ParseTuple(arguments, "O(KK)", &name, &run, &ticks) ? stint_region_named(name) : NULL;
    if (!found)
        return NULL;
    stint_interpreter_end_span(found->name, (uint64_t[]){run, ticks});
    Py_RETURN_NONE;
}

static PyObject *library_path(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    Dl_info library = {0};
    dladdr((void *)stint_interpreter_attach, &library);
    return PyUnicode_DecodeFSDefault(library.dli_fname ? library.dli_fname : "");
}

static PyMethodDef functions[] = {
    {"region", region, METH_O,
     "region(name, /)\n--\n\nReturns the region of that name, for a `with` block or as a "
     "decorator.\nAs a bare decorator it names the region after the function."},
    {"start", start, METH_O, "start(name, /)\n--\n\nStarts a region on this thread."},
    {"stop", stop, METH_O, "stop(name, /)\n--\n\nStops a region that is on in this thread."},
    {"step", step, METH_NOARGS, "step()\n--\n\nEnds a model step, for all threads."},
    {"set_fact", set_fact, METH_VARARGS, NULL},
    {"summarise", summarise, METH_VARARGS, NULL},
    {"attach", attach, METH_O, NULL},
    {"finish", finish, METH_NOARGS, NULL},
    {"mark", mark, METH_NOARGS, NULL},
    {"unwind", unwind, METH_NOARGS, NULL},
    {"begin_span", begin_span, METH_NOARGS, NULL},
    {"end_span", end_span, METH_VARARGS, NULL},
    {"library_path", library_path, METH_NOARGS, NULL},
    {0},
};

EXPORT PyObject *PyInit__gptl(void);

PyObject *PyInit__gptl(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gptl._gptl", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (!module || stint_add_region_type(module) != 0 ||
        PyModule_AddStringConstant(module, "version", PACKAGE_VERSION) != 0) {
        Py_XDECREF(module);
        return NULL;
    }
    pthread_atfork(NULL, NULL, after_fork);
    return module;
}
