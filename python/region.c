/* Implements the type Region, whose methods a `with` block calls. */
#include "region.h"

#include <string.h>

#include "format/layout.h"
#include "session/scopes.h"

static PyTypeObject *region_type;
static PyObject *regions; /* This dictionary finds a region by its name. */

static PyObject *enter(PyObject *self, PyObject *const *arguments, Py_ssize_t count)
{
    (void)arguments, (void)count;
    stint_notice_fork();
    stint_scopes_enter(((struct region_object *)self)->name);
    Py_INCREF(self);
    return self;
}

static PyObject *leave(PyObject *self, PyObject *const *arguments, Py_ssize_t count)
{
    (void)arguments, (void)count;
    stint_scopes_leave(((struct region_object *)self)->name);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"__enter__", (PyCFunction)(void (*)(void))enter, METH_FASTCALL, "Starts the region."},
    {"__exit__", (PyCFunction)(void (*)(void))leave, METH_FASTCALL, "Stops the region."},
};

/* Before 3.14, Python binds both methods anew for each `with` block, and allocating those two
 * objects takes longer than the timing. This descriptor hands out those that the region keeps
 * instead. */
struct kept_method {
    PyObject base;
    size_t which;
    PyObject *unbound;
};

static PyObject *get_kept_method(PyObject *self, PyObject *region, PyObject *type)
{
    (void)type;
    const struct kept_method *kept = (struct kept_method *)self;
    PyObject *method = region && Py_TYPE(region) == region_type
                           ? ((struct region_object *)region)->bound_methods[kept->which]
                           : kept->unbound;
    Py_INCREF(method);
    return method;
}

static int add_kept_methods(void)
{
    static PyType_Slot slots[] = {{Py_tp_descr_get, get_kept_method}, {0, NULL}};
    static PyType_Spec spec = {"gptl._KeptMethod", sizeof(struct kept_method), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    PyObject *type = PyType_FromSpec(&spec);
    int result = type ? 0 : -1;
    for (size_t i = 0; result == 0 && i < COUNT_OF(methods); i++) {
        struct kept_method *kept = (void *)PyType_GenericAlloc((PyTypeObject *)type, 0);
        if (kept) {
            kept->which = i;
            kept->unbound = PyDescr_NewMethod(region_type, &methods[i]);
        }
        result = kept && kept->unbound ? PyObject_SetAttrString((PyObject *)region_type,
                                                                methods[i].ml_name, &kept->base)
                                       : -1;
        Py_XDECREF((PyObject *)kept);
    }
    Py_XDECREF(type);
    return result;
}

static PyObject *get_name(PyObject *self, void *unused)
{
    (void)unused;
    return PyUnicode_FromEncodedObject(((struct region_object *)self)->text, "utf-8",
                                       "surrogateescape");
}

int stint_add_region_type(PyObject *module)
{
    static PyGetSetDef members[] = {{"name", get_name, NULL, "The region's name.", NULL}, {0}};
    static PyType_Slot slots[] = {
        {Py_tp_getset, members},
        {Py_tp_doc, "A region, which is a context manager and a decorator. See gptl.region."},
        {0, NULL}};
    static PyType_Spec spec = {"gptl.Region", sizeof(struct region_object), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    regions = PyDict_New();
    region_type = regions ? (PyTypeObject *)PyType_FromSpec(&spec) : NULL;
    return region_type && add_kept_methods() == 0 ? PyModule_AddType(module, region_type) : -1;
}

PyObject *stint_bytes_of_text(PyObject *text, const char *what)
{
    if (!PyUnicode_Check(text))
        return PyErr_Format(PyExc_TypeError, "%s must be a str, not %R", what, Py_TYPE(text));
    PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
    if (!bytes || strlen(PyBytes_AsString(bytes)) == (size_t)PyBytes_Size(bytes))
        return bytes;
    Py_DECREF(bytes);
    return PyErr_Format(PyExc_ValueError, "%s cannot have a NUL character in it", what);
}

/* Returns false with an exception set. */
static bool fill_region(struct region_object *region, PyObject *name)
{
    region->text = stint_bytes_of_text(name, "a region's name");
    if (!region->text)
        return false;
    const Py_ssize_t length = PyBytes_Size(region->text);
    if (length == 0 || length > MAX_NAME_BYTES) {
        Py_DECREF(region->text);
        PyErr_Format(PyExc_ValueError, "a region's name has 1 to %d bytes, and this one has %zd",
                     MAX_NAME_BYTES, length);
        return false;
    }
    /* If the library has no room for the name, it has said so, and the region times nothing. */
    region->name = stint_interpreter_name(PyBytes_AsString(region->text), (size_t)length);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        region->bound_methods[i] = PyCFunction_NewEx(&methods[i], &region->base, NULL);
        if (!region->bound_methods[i])
            return false;
    }
    return true;
}

static COLD struct region_object *add_region(PyObject *name)
{
    struct region_object *region = (void *)PyType_GenericAlloc(region_type, 0);
    const bool is_added =
        region && fill_region(region, name) && PyDict_SetItem(regions, name, &region->base) == 0;
    Py_XDECREF((PyObject *)region);
    return is_added ? region : NULL;
}

struct region_object *stint_region_named(PyObject *name)
{
    PyObject *known = LIKELY(PyUnicode_CheckExact(name) || PyUnicode_Check(name))
                          ? PyDict_GetItemWithError(regions, name)
                          : NULL;
    if (LIKELY(known))
        return (struct region_object *)known;
    return PyErr_Occurred() ? NULL : add_region(name);
}
