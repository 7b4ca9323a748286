from bot.films.why import film_why
from bot.storage.opening import open_database
from bot.storage.races import load_race
from tests.support.releases import FORMAT_2, SERVER, made_by

MEDIUM_MAZE = 1482347671137026048


@made_by(FORMAT_2)
async def test_a_maze_that_the_release_stored_is_shown_with_its_thoughts(released_url):
    async with open_database(released_url) as database:
        record = await load_race(database, SERVER, MEDIUM_MAZE)
    assert film_why(
        "maze", record.layout, "medium", record.header.seed, record.moving_agent.inputs
    ).has_thoughts
