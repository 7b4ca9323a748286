"""simcord, made repeatable and quick. All that relies on its private parts is here."""

import asyncio
import math
import pickle
from types import SimpleNamespace

import simcord
from simcord import _runtime, _settlement, components, gateway, results
from simcord._settlement import _active_callbacks, _next_virtual_timer, _run_due_virtual_callbacks
from simcord.backend import serializers
from simcord.http import router

from bot.tasks import Sleeper


class SteppedEnv(simcord.Env):
    """It needs a `WatchedLoop`."""

    async def start(self):
        await super().start()
        self._watch_only_timers()

    async def restart_bot(self, bot):
        await super().restart_bot(bot)
        self._watch_only_timers()

    async def check_that_nothing_is_stuck(self):
        await super()._settle_internal(idle=0.002)

    def _watch_only_timers(self):
        """simcord wraps every callback to learn when it ran and whether it failed. The loop knows both."""
        self._loop.call_soon = self._runtime.call_soon
        self._loop.call_soon_threadsafe = self._runtime.call_soon_threadsafe
        self._loop.set_exception_handler(self._note_failure)

    def _note_failure(self, loop, context):
        if "handle" in context:
            self._record_error(context["exception"])
        loop.default_exception_handler(context)

    def _schedule_timer(self, *_arguments):
        """Timers fire in `advance_time` alone, so a slow machine plays the same race as a fast one."""

    async def _settle_internal(self, **_options):
        """simcord inspects every task again and again until all rest. The loop knows when they do."""
        async with asyncio.timeout(self.settle_timeout):
            while True:
                await self._loop.until_idle()
                state = self._settlement_state()
                _active_callbacks(state)  # forgets the cancelled ones
                due = _next_virtual_timer(state)
                if self._work.executors:
                    await asyncio.wait(self._work.executors)
                elif due is not None and due <= state.virtual_time:
                    _run_due_virtual_callbacks(state, math.inf)
                else:
                    return


def _park_reason(state, task, *arguments, usual=_settlement._park_reason):
    """Of all the ways to wait for a timer, simcord knows only `asyncio.sleep`."""
    awaited = task.get_coro()
    while awaited := getattr(awaited, "cr_await", None):
        if getattr(awaited, "cr_code", None) is Sleeper.until.__code__:
            return "asleep"
    return usual(state, task, *arguments)


def _quick_deepcopy(payload):
    return pickle.loads(pickle.dumps(payload))


# It copies each payload many times, and compares its records field by field to remove one from a list.
components.deepcopy = results.deepcopy = serializers.deepcopy = _quick_deepcopy
gateway.copy = router.copy = SimpleNamespace(deepcopy=_quick_deepcopy)
_runtime._CallbackRecord.__eq__ = object.__eq__
_settlement._park_reason = _park_reason
