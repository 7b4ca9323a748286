"""What a soak found, and how much it looked at."""

import logging
from collections import Counter, defaultdict
from enum import StrEnum

from bot.tasks import now


class Check(StrEnum):
    ANSWERED = "interactions answered"
    FORWARD = "frames in order"
    STORED = "final results stored"
    RATINGS = "ratings recomputed"
    STANDINGS = "cup standings recomputed"
    LISTS = "lists of racers in agreement"
    SCORES = "tallies, points and podiums recomputed"
    STATS = "members' stats recomputed"
    HELD = "finishes held or counted by their pace"
    BANS = "times that a banned member was kept out"
    TITLES = "cups' titles recomputed"
    CARDS = "challenge cards recomputed"
    SEASON = "season tables recomputed"
    DELETED = "deleted people who stayed deleted"
    RESET = "reset servers that stayed reset"
    HUNTS = "hunts replayed from their logs"
    PICKS = "hunters who moved only as they picked"
    HANDOVER = "races that lost nothing in a handover"
    INTERRUPTED = "races truly called interrupted"
    LOG = "log records without a traceback"
    IDLE = "times that nothing was left running"


class Findings:
    def __init__(self):
        self.passed = Counter()
        self.failed = defaultdict(list)
        self.on_failure = lambda _check, _failure: None
        self.excused = Counter()
        """Cases that a check could not judge, such as a tap while the bot was down."""
        self.uses, self._used = Counter(), defaultdict(set)

    def note_use(self, feature, key):
        """Each key counts once."""
        self._used[feature].add(key)
        self.uses[feature] = len(self._used[feature])

    def judge(self, check, holds, describe):
        if holds:
            self.passed[check] += 1
        else:
            self.fail(check, f"At {now():.2f} s: {describe()}")

    def fail(self, check, failure):
        self.failed[check].append(failure)
        self.on_failure(check, failure)


class TracebackWatch(logging.Handler):
    def __init__(self, findings, is_heard):
        super().__init__()
        self._findings, self._is_heard = findings, is_heard

    def emit(self, record):
        if not self._is_heard():
            return
        if record.exc_info or (record.name == "asyncio" and record.levelno >= logging.ERROR):
            self._findings.fail(Check.LOG, self.format(record))
        else:
            self._findings.passed[Check.LOG] += 1
