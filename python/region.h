/* The type of the objects that gptl.region returns. */
#pragma once

#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include "session/interpreter.h"

/* Each name has one of these objects, which lasts as long as the process. It holds no state of a
 * call, so all threads share it. */
struct region_object {
    PyObject base;
    const struct name *name;
    PyObject *text; /* The name as bytes. */
    PyObject *bound_methods[2];
};

/* Adds the type Region to the module. Returns -1 with an exception set. */
int stint_add_region_type(PyObject *module);

/* Returns a borrowed reference to the region of that name, or null with an exception set. */
struct region_object *stint_region_named(PyObject *name);

/* Returns a string as UTF-8 with no NUL in it, or null with an exception set. */
PyObject *stint_bytes_of_text(PyObject *text, const char *what);

/* This is set while the process is a forked child that has not yet timed anything. A child that
 * only starts another program is thus left alone. */
extern HIDDEN bool stint_is_fresh_fork;
void stint_attach_forked_child(void);

static inline void stint_notice_fork(void)
{
    if (UNLIKELY(stint_is_fresh_fork))
        stint_attach_forked_child();
}
