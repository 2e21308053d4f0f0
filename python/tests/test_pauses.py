"""Generators and coroutines."""

from pathlib import Path

from support import run


def test_a_decorated_generator_is_on_only_while_it_runs(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import inspect, gptl

        @gptl.region
        def produce():
            with gptl.region("inner"):
                try:
                    got = yield 1
                    yield got
                except KeyError:
                    yield "caught"
            return "done"

        assert inspect.isgeneratorfunction(produce)
        values = produce()
        with gptl.region("first"):
            assert next(values) == 1
            with gptl.region("between"):
                pass
        with gptl.region("rest"):
            assert values.send("sent") == "sent" and values.throw(KeyError()) == "caught"
            try:
                next(values)
            except StopIteration as end:
                print(end.value)
        with gptl.region("abandoned"):
            next(produce())
    """)
    assert outcome.output == "done\n"
    assert outcome.calls() == {
        "first": 1, "first/produce": 1, "first/produce/inner": 1, "first/between": 1,
        "rest": 1, "rest/produce": 3, "rest/produce/inner": 3,
        "abandoned": 1, "abandoned/produce": 2, "abandoned/produce/inner": 2,
    }


def test_decorated_tasks_take_turns_without_nesting(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import asyncio, gptl

        @gptl.region
        async def numbers():
            for number in range(2):
                await asyncio.sleep(0)
                yield number

        @gptl.region
        async def task():
            with gptl.region("sum"):
                return sum([number async for number in numbers()])

        @gptl.region
        async def cancelled():
            await asyncio.sleep(3600)

        async def main():
            waiting = asyncio.create_task(cancelled())
            print(await asyncio.gather(task(), task()))
            waiting.cancel()
            print(type((await asyncio.gather(waiting, return_exceptions=True))[0]).__name__)

        asyncio.run(main())
    """)
    assert outcome.output == "[1, 1]\nCancelledError\n"
    assert outcome.calls() == {"cancelled": 2, "task": 6, "task/sum": 6, "task/sum/numbers": 10}


def test_async_with_times_each_task_from_beginning_to_end(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import asyncio, gptl

        async def request():
            async with gptl.region("request"):
                await asyncio.sleep(0.02)
                with gptl.region("parse"):
                    pass

        async def main():
            await asyncio.gather(request(), request(), request())

        with gptl.region("loop"):
            asyncio.run(main())
    """)
    assert outcome.calls() == {"loop": 1, "loop/parse": 3, "loop/request": 3}
    assert outcome.rows()["loop/request"]["total_s"] > 3 * 0.019


def test_a_plain_block_stays_on_while_its_generator_is_paused(tmp_path: Path) -> None:
    outcome = run(tmp_path, """
        import gptl

        def produce(name):
            with gptl.region(name):
                yield

        for _ in produce("open"):
            with gptl.region("consumer"):
                pass
        list(zip(produce("one"), produce("other")))
    """, is_quiet=False)
    assert outcome.calls() == {"open": 1, "open/consumer": 1, "one": 1, "one/other": 1}
    assert 'stopped "one" while "other" was still on' in outcome.errors
