"""Counts the league's and the challenges' rows as they appear. What a reset takes between looks is missed."""

from tests.support.soak.attempts import id_at

RECENT_S = 2 * 3600
_CUPS, _CHALLENGES = (f"SELECT id FROM {table} WHERE id > $1 AND" for table in ("cups", "challenges"))
USES = {
    "scheduled cups opened": f"{_CUPS} starts_at > 0",
    "scheduled cups that started on time or later": f"{_CUPS} starts_at <= called_at",
    "scheduled cups won": f"{_CUPS} starts_at > 0 AND phase = 'won'",
    "cups in a season": f"{_CUPS} season_turn > 0",
    "seasons completed": f"{_CUPS} season_turn % 8 = 0",
    "cups won": f"{_CUPS} phase = 'won'",
    "cups cancelled or lapsed": f"{_CUPS} phase = 'cancelled'",
    "runs in a division": """SELECT race_id FROM cup_runs JOIN cups ON id = cup_id
        WHERE id > $1 AND cup_runs.round > rounds""",
    "challenges on a new course": f"{_CHALLENGES} from_file = 0 AND from_race IS NULL",
    "challenges from a race": f"{_CHALLENGES} from_race > 0",
    "challenges from a file": f"{_CHALLENGES} from_file = 1",
    "challenges with an agent's ghost": f"{_CHALLENGES} agent_inputs <> '[]'",
    "races with a held run restored": """SELECT race_id FROM results
        WHERE race_id > $2 AND user_id > 0 AND time_ms - start_ms < 200 * taps""",
}
_ALL = " UNION ALL ".join(
    f"SELECT {number}, * FROM ({query}) used" for number, query in enumerate(USES.values())
)


async def count_uses(world, database, findings):
    names = list(USES)
    for number, key in await database.fetch(_ALL, id_at(world.time() - RECENT_S), id_at(world.time() - 300)):
        findings.note_use(names[number], key)
