"""A race's result, Details, Replay and cup podium must agree with each other and with the stored rows.

It allows for deleted people, and for 15 s after a ruling. A podium has no marks, and nobody who is banned.
"""

from collections import defaultdict

from tests.support.soak import scoreboards
from tests.support.soak.bans import banned_in
from tests.support.soak.findings import Check

RESULT, DETAILS, REPLAY, PODIUM = "the result", "Details", "Replay", "the cup's podium"


class RaceLists:
    def __init__(self, database, lookups, attempts, findings):
        self._database, self._lookups, self._attempts, self._findings = database, lookups, attempts, findings
        self._shown = defaultdict(dict)
        """By race and screen."""

    def read(self, reading, place):
        race_id, screen = _screen_of(reading)
        if screen and (lines := scoreboards.racers(reading.text)):
            self._lookups.start(self._judge, place, race_id, screen, lines)

    def forget_the_evening(self):
        self._shown.clear()

    async def _judge(self, place, race_id, screen, lines):
        rows = await self._database.fetch(
            f"""SELECT user_id, seat, place, {scoreboards.MARK}, left_early FROM results
            WHERE race_id = $1 AND (seat = 0 OR user_id IS NOT NULL)""",
            race_id,
        )
        left_out = {None, *await banned_in(self._database, place)} if screen == PODIUM else ()
        stored = {seat: rest for user_id, seat, *rest in rows if user_id not in left_out}
        faults = list(_against_rows(screen, lines, stored))
        for other, (its_lines, its_rows) in self._shown[race_id].items():
            is_restored = any(not row[0] and stored.get(seat, row)[0] for seat, row in its_rows.items())
            if not is_restored and _order(lines, its_lines, stored) != _order(its_lines, lines, stored):
                faults.append(f"has another order than {other}, {its_lines}")
        if faults and self._attempts.may_be_taking_effect(place):
            self._findings.excused[Check.LISTS] += 1
            return
        self._shown[race_id][screen] = lines, stored
        self._findings.judge(
            Check.LISTS, not faults, lambda: f"in race {race_id}, {screen} {lines} {' and '.join(faults)}"
        )


def _screen_of(reading):
    route, *numbers = reading.asked_by.split(":")
    if route in ("details", "replay"):
        return int(numbers[0]), DETAILS if route == "details" else REPLAY
    if reading.details_id and not reading.series_id:
        if reading.race_id:
            return reading.details_id, RESULT
        if reading.cup_id and reading.is_public:
            return reading.details_id, PODIUM
    return None, None


def _against_rows(screen, lines, stored):
    """Whoever has no row has been deleted, which the check of stored results holds to account."""
    if missing := stored.keys() - {line.seat for line in lines}:
        yield f"lacks seats {sorted(missing)}"
    known = [(line, *stored[line.seat]) for line in lines if line.seat in stored]
    places = [place or len(stored) + 100 for _, place, _, _ in known]
    if places != sorted(places):
        yield "is not in the order of the stored places"
    for line, place, mark, left in known:
        if (line.mark is None) != (place is None) or (place and abs(line.mark - mark) > 5):
            yield f"shows {line.mark} for {line}, not {mark}"
        if screen == PODIUM:  # which ranks people without the agent, and has no marks
            continue
        if line.place != place:
            yield f"shows {line} for place {place}"
        if line.left != bool(left and not place):
            yield f"{'marks' if line.left else 'does not mark'} seat {line.seat} as left"


def _order(lines, others, stored):
    shared = {line.seat for line in others} & stored.keys()
    return [line.seat for line in lines if line.seat in shared]
