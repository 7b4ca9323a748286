"""Seasons, from each cup's overall places."""

from dataclasses import replace

from bot.models.anonymous import name_of
from bot.models.cup_places import cup_places, division_winners
from bot.models.cups import CupRecord
from bot.models.locations import Location
from bot.models.seasons import Season
from bot.storage.counting import IS_UNBARRED
from bot.storage.cups import load_cup
from bot.storage.database import Database, Reader, Transaction
from bot.storage.titles import HAS_CHAMPION
from game.cup import CupPhase
from game.divisions import FINAL
from game.season import CUPS_IN_A_SEASON, CupPlace, Turn, season_table

SHOWN_PLACE = """place - (
    SELECT COUNT(*) FROM cup_places ahead
    WHERE ahead.cup_id = cup_places.cup_id AND ahead.place < cup_places.place
        AND ahead.user_id IN (SELECT user_id FROM bans WHERE guild_id = $1)
)"""
"""Over `cup_places` in the place `$1`. Those behind a banned member move up.

Seasons go by the stored place and points, as one person's gain there would be another's loss."""

_CUPS_WITH_WIN_AT_STAKE = f"""SELECT cup_id FROM cup_entrants own
WHERE guild_id = $1 AND user_id = $2 AND division > {FINAL} AND NOT EXISTS (
    SELECT 1 FROM cups
    JOIN cup_places placed ON placed.cup_id = cups.id AND placed.user_id = $2
    JOIN cup_places winner ON winner.cup_id = cups.id AND winner.won_division = 1
    JOIN cup_entrants beside ON beside.cup_id = cups.id AND beside.user_id = winner.user_id
    WHERE cups.id = own.cup_id AND cups.is_over = 1
        AND beside.division = own.division AND winner.place < placed.place
)"""
"""The cups of the member `$2`, but not those that are over with their division won by someone ahead of them.

A regular has entered hundreds, and loading each would hold up every save."""


async def place_cups(database: Database, location_id: int) -> None:
    """Brings the stored places up to date, one cup to a transaction. To be called before they are read."""
    stale = f"SELECT id FROM cups WHERE guild_id = $1 AND placed = 0 AND {HAS_CHAMPION} ORDER BY id DESC"
    for (cup_id,) in await database.fetch(stale, location_id):
        async with database.transaction() as transaction:
            record = await load_cup(transaction, Location(location_id), cup_id)
            await transaction.execute("DELETE FROM cup_places WHERE cup_id = $1", cup_id)
            await transaction.execute_many(
                """INSERT INTO cup_places (cup_id, guild_id, user_id, place, points, won_division)
                VALUES ($1, $2, $3, $4, $5, $6)""",
                (
                    (cup_id, location_id, one.user_id, one.place, one.points, int(one.won_division))
                    for one in (cup_places(record) if record else ())
                ),
            )
            await transaction.execute("UPDATE cups SET placed = 1 WHERE id = $1", cup_id)


async def pass_division_wins(transaction: Transaction, guild_id: int, user_id: int) -> None:
    """After this member has been banned or unbanned."""
    for (cup_id,) in await transaction.fetch(_CUPS_WITH_WIN_AT_STAKE, guild_id, user_id):
        record = await load_cup(transaction, Location(guild_id), cup_id)
        assert record
        stored = "SELECT user_id FROM cup_places WHERE cup_id = $1 AND won_division = 1"
        former = {winner for (winner,) in await transaction.fetch(stored, cup_id)}
        winners = {winner for winner in division_winners(record.cup).values() if winner}
        await transaction.execute_many(
            "UPDATE cup_places SET won_division = $3 WHERE cup_id = $1 AND user_id = $2",
            ((cup_id, one, int(one in winners)) for one in former ^ winners),
        )


async def place_again_with(transaction: Transaction, guild_id: int, user_id: int) -> None:
    """For an unbanned member. Up to format 18, a ban took them out of their cups' stored places."""
    await transaction.execute(
        """UPDATE cups SET placed = 0 WHERE id IN (
            SELECT cup_id FROM cup_entrants WHERE guild_id = $1 AND user_id = $2
            EXCEPT SELECT cup_id FROM cup_places WHERE guild_id = $1 AND user_id = $2
        )""",
        guild_id,
        user_id,
    )


async def load_season(reader: Reader, guild_id: int, number: int = 0) -> Season:
    """With its anonymous seats, but nobody who is hidden or banned.

    A number that names no season gives the latest that has had a cup.
    """
    [(turns, is_open)] = await reader.fetch(
        """SELECT COALESCE(MAX(season_turn), 0), COUNT(*) FILTER (WHERE is_over = 0) FROM cups
        WHERE guild_id = $1 AND season_turn IS NOT NULL""",
        guild_id,
    )
    latest = Turn.numbered(turns) if turns else Turn(1, 0)
    turn = Turn(number, CUPS_IN_A_SEASON) if 0 < number < latest.season else latest
    before = (turn.season - 1) * CUPS_IN_A_SEASON
    rows = await reader.fetch(
        f"""SELECT (SELECT name FROM members WHERE guild_id = $1 AND user_id = cup_places.user_id),
            user_id, place, points
        FROM cup_places WHERE {IS_UNBARRED} AND cup_id IN (
            SELECT id FROM cups WHERE guild_id = $1 AND season_turn > $2 AND season_turn <= $3
        )""",
        *(guild_id, before, before + turn.cup),
    )
    table = season_table(sorted(CupPlace(*row[1:]) for row in rows))
    is_over = turn.ends_season and not (is_open and turn == latest)
    names = {user_id: name_of(user_id, name or "") for name, user_id, *_ in rows}
    return Season(turn, latest.season, is_over, table, names)


async def load_cup_in_season(database: Database, location: Location, cup_id: int) -> CupRecord | None:
    """Once it is won: with its stored places, and the season's champions if it has ended one."""
    record = await load_cup(database, location, cup_id)
    if record is None or record.cup.phase is not CupPhase.WON:
        return record
    await place_cups(database, location.id)
    rows = await database.fetch(
        f"""SELECT user_id, {SHOWN_PLACE}, points, won_division FROM cup_places
        WHERE cup_id = $2 ORDER BY cup_places.place""",
        location.id,
        cup_id,
    )
    places = tuple(CupPlace(user_id, shown, points, bool(won)) for user_id, shown, points, won in rows)
    record = replace(record, places=places)
    if record.turn and record.turn.ends_season:
        season = await load_season(database, location.id, record.turn.season)
        return replace(record, season_champions=season.champions)
    return record
