"""Makes a region a decorator, and an asynchronous context manager."""

import contextvars
import functools
import sys
import types
from collections.abc import AsyncGenerator, Callable, Generator
from typing import Any

from . import _gptl
from ._gptl import Region

_Function = Callable[..., Any]


class _Body:
    """The body of a generator or a coroutine. Its regions are on only while it runs."""

    def __init__(self, region: Region) -> None:
        self._paused = [region.name]  # The innermost comes first.

    def _resume(self, action: Callable[[Any], Any], argument: Any) -> Any:
        _gptl.mark()
        try:
            for name in reversed(self._paused):
                _gptl.start(name)
            return action(argument)
        finally:
            self._paused = list(iter(_gptl.unwind, None))

    @types.coroutine
    def run(self, steps: Any) -> Generator[Any, Any, Any]:
        """Stands in for `yield from steps` and for `await steps`."""
        action, argument = steps.send, None
        while True:
            try:
                # The list lets go of the value, which may be large, as it is yielded.
                produced = [self._resume(action, argument)]
            except StopIteration as end:
                return end.value
            finally:
                argument = None
            try:
                action, argument = steps.send, (yield produced.pop())
            except BaseException as error:
                action, argument = steps.throw, error


def _time_function(region: Region, function: _Function) -> _Function:
    def timed(*arguments: Any, **keywords: Any) -> Any:
        with region:
            return function(*arguments, **keywords)

    return timed


def _time_generator(region: Region, function: _Function) -> _Function:
    def timed(*arguments: Any, **keywords: Any) -> Generator[Any, Any, Any]:
        return (yield from _Body(region).run(function(*arguments, **keywords)))

    return timed


def _time_coroutine(region: Region, function: _Function) -> _Function:
    async def timed(*arguments: Any, **keywords: Any) -> Any:
        return await _Body(region).run(function(*arguments, **keywords))

    return timed


def _time_async_generator(region: Region, function: _Function) -> _Function:
    async def timed(*arguments: Any, **keywords: Any) -> AsyncGenerator[Any, Any]:
        body, values = _Body(region), function(*arguments, **keywords)
        steps = values.asend(None)
        while True:
            try:
                produced = [await body.run(steps)]
            except StopAsyncIteration:
                return
            try:
                steps = values.asend((yield produced.pop()))
            except BaseException as error:
                steps = values.athrow(error)

    return timed


def _decorate(region: Region, function: Any) -> Any:
    import inspect  # It is slow to import, and `with` blocks do without it.

    if isinstance(function, (staticmethod, classmethod)):
        return type(function)(_decorate(region, function.__func__))
    if not callable(function) or isinstance(function, type):
        raise TypeError(f"a region can decorate a function or a method, not {function!r}")
    if inspect.isgeneratorfunction(function):
        timed = _time_generator(region, function)
    elif inspect.iscoroutinefunction(function):
        timed = _time_coroutine(region, function)
    elif inspect.isasyncgenfunction(function):
        timed = _time_async_generator(region, function)
    else:
        timed = _time_function(region, function)
    return functools.update_wrapper(timed, function)


def _decorate_by_own_name(function: _Function) -> Any:
    return _decorate(_gptl.region(getattr(function, "__qualname__", type(function).__qualname__)), function)


# Each task has the beginnings of its open `async with` blocks, the innermost last.
_spans: contextvars.ContextVar[tuple[tuple[Region, tuple[int, int]], ...]] = contextvars.ContextVar("gptl", default=())


async def _begin_span(region: Region) -> Region:
    _spans.set((*_spans.get(), (region, _gptl.begin_span())))
    return region


async def _end_span(region: Region, *exception: object) -> None:
    spans = _spans.get()
    # An asynchronous generator may leave its block out of order, or be closed by another task.
    for position in reversed(range(len(spans))):
        if spans[position][0] is region:
            _gptl.end_span(region.name, spans[position][1])
            _spans.set(spans[:position] + spans[position + 1:])
            return


def complete_region_type() -> None:
    """Adds the methods whose speed does not call for C."""
    methods: dict[str, object] = {
        "__call__": _decorate,
        "__aenter__": _begin_span,
        "__aexit__": _end_span,
        "__repr__": lambda region: f"gptl.region({region.name!r})",
        # Libraries that send a function to another process by value pickle its region too.
        "__reduce__": lambda region: (_gptl.region, (region.name,)),
        "_of_function": staticmethod(_decorate_by_own_name),
    }
    if sys.version_info >= (3, 14):
        # These releases call a plain method without binding it, which beats the kept methods of region.c.
        methods |= {"__enter__": Region.__enter__, "__exit__": Region.__exit__}
    for name, method in methods.items():
        setattr(Region, name, method)
