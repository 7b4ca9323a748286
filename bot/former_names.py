"""Lets code that was written against an earlier release import modules from where they then were."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_VIEWS_NOW_IN = {
    "bot.views.race": "lobby board own_board result details orphan questions screens unseen",
    "bot.views.courses": "maze ice cave mode_view notes",
    "bot.views.events": "series daily cup cup_buttons cup_card cup_run",
    "bot.views.leaderboards": "leaderboard stats",
    "bot.views.pages": "admin setup morning help privacy",
}
_PICTURES = "animals canvas cave explainer film ice marks maze things why why_cave why_maze"
MOVED = {
    **{
        f"bot.views.{one}": f"{folder}.{one}"
        for folder, views in _VIEWS_NOW_IN.items()
        for one in views.split()
    },
    **{f"bot.views.replay.{one}": f"bot.views.pictures.{one}" for one in _PICTURES.split()},
    "bot.views.replay": "bot.views.pictures",
    "bot.cups": "bot.events.cup",
    "bot.cups.cups": "bot.events.cup.service",
    "bot.cups.runs": "bot.events.cup.runs",
    "bot.racing.daily_run": "bot.events.daily",
    "bot.racing.stage": "bot.racing.messages",
    "bot.racing.venue": "bot.racing.race_setup",
    "bot.logs": "bot.hosting.logs",
    "bot.tuning": "bot.hosting.tuning",
}
RENAMED = {"Stage": "EventMessages", "Venue": "RaceSetup"}


class _FormerModules:
    """A finder and loader for the import system."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, former: ModuleType) -> None:
        today = vars(import_module(MOVED[former.__name__]))
        public = {name: value for name, value in today.items() if not name.startswith("_")}
        vars(former).update(public, **{old: today[new] for old, new in RENAMED.items() if new in today})


sys.meta_path.append(_FormerModules())
