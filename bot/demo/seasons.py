"""Cups of simulated entrants, played by the rules straight into the database, as a season takes too long."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from bot.demo.entrants import SECONDS_PER_TAP, TAPS_SPENT_READING, simulated_person
from bot.demo.route_finders import shortest_route
from bot.models.cups import CupHeader, CupRecord
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.models.placings import title_holder
from bot.models.results import RaceHeader, RaceRecord
from bot.storage import cup_finals, cup_runs, cups
from bot.storage.database import Database
from bot.storage.seasons import load_season
from game.cup import DEFAULT_ROUNDS, FINALISTS, Cup, CupPhase, course_layout
from game.divisions import deal
from game.maze.layout import Maze
from game.modes import Kind, RaceSettings, prepare_race
from game.race import Rival
from game.season import CUPS_IN_A_SEASON

MEMBERS = 24
TapTimes = Callable[[int, int, int], list[int]]
"""From a user id, a round and a number of taps, to when each tap is made."""


@dataclass(frozen=True)
class SimulatedCups:
    database: Database
    location: Location
    names: Mapping[int, str]
    tap_times: TapTimes
    new_id: Callable[[], int]
    now: int

    async def play(self, rounds: int = DEFAULT_ROUNDS) -> CupRecord:
        cup_id = self.new_id()  # it stands for the channel too, as a real one may have a cup open
        header = CupHeader(cup_id, self.location, cup_id, RaceSettings(), seed=cup_id)
        host = Entrant(*next(iter(self.names.items())))
        await cups.open_cup(self.database, header, Cup(rounds, self.now, starts_at=self.now), host)
        for round in range(1, rounds + 1):
            await self._move_on(header, CupPhase.ROUND, round)
            await self._run(header, round, list(self.names))
        ranked = [
            score.racer for score in (await self._move_on(header, CupPhase.CHECK_IN, rounds)).cup.standings
        ]
        finalists, final_id = ranked[:FINALISTS], self.new_id()
        await cup_finals.begin_final(self.database, cup_id, final_id, deal(ranked, finalists))
        final = self._race(header, final_id, Kind.CUP_FINAL, rounds + 2, finalists)
        await cup_finals.save_final(self.database, cup_id, final, title_holder(final))
        await self._run(header, rounds + 1, ranked[len(finalists) :])
        return await self._move_on(header, CupPhase.WON, rounds)

    async def _move_on(self, header: CupHeader, phase: CupPhase, round: int) -> CupRecord:
        record = await cups.load_cup(self.database, self.location, header.id)
        assert record
        after = replace(record.cup, phase=phase, round=round)
        await cups.store_progress(self.database, header.id, record.cup, after)
        return replace(record, cup=after)

    async def _run(self, header: CupHeader, round: int, user_ids: list[int]) -> None:
        for user_id in user_ids:
            race_id = self.new_id()
            await cup_runs.claim_run(
                self.database, header, round, Entrant(user_id, self.names[user_id]), race_id
            )
            await cup_runs.save_run(
                self.database, self._race(header, race_id, Kind.CUP_RUN, round, [user_id])
            )

    def _race(self, cup: CupHeader, race_id: int, kind: Kind, round: int, user_ids: list[int]) -> RaceRecord:
        settings, (layout, seed) = (
            RaceSettings(kind=kind),
            course_layout(cup.settings.mode, cup.seed, round, 0),
        )
        race, route = prepare_race(settings, seed, layout, Rival(())), shortest_route(Maze.parse(layout))
        racers = {user_id: race.join(user_id, self.names[user_id]) for user_id in user_ids}
        taps = [
            (at_ms, user_id, way)
            for user_id in user_ids
            for at_ms, way in zip(self.tap_times(user_id, round, len(route)), route, strict=True)
        ]
        for at_ms, user_id, way in sorted(taps):
            race.play(racers[user_id], way, at_ms)
        return RaceRecord.of(RaceHeader(race_id, self.location.id, settings, seed, self.now, cup.id), race)


async def fill_season(database: Database, location: Location, new_id: Callable[[], int], now: int) -> None:
    """Leaves its last cup to be played."""
    people, random = [simulated_person(number) for number in range(1, MEMBERS + 1)], Random()

    def tap_times(user_id: int, _round: int, taps: int) -> list[int]:
        pace_ms = 1000 * Random(user_id).uniform(*SECONDS_PER_TAP) * random.uniform(0.85, 1.15)
        return [round(pace_ms * (TAPS_SPENT_READING + tap)) for tap in range(taps)]

    simulated = SimulatedCups(
        database, location, {one.id: one.name for one in people}, tap_times, new_id, now
    )
    played = (await load_season(database, location.id)).turn.cup % CUPS_IN_A_SEASON
    for _ in range(played, CUPS_IN_A_SEASON - 1):
        await simulated.play()
