import io
import json
from itertools import islice

import pytest
from PIL import Image

from bot.films import why
from bot.films.timing import MAX_FRAMES
from bot.modes.cave import explainer as why_cave
from bot.pictures.canvas import font
from bot.storage.races import load_race
from game.cave.course import Reasoning
from game.cave.thought import Cause, Thought, Veto
from game.course import Controls, Input
from game.modes import MODES, RaceSettings, agent_rng, prepare_race
from game.race import AGENT_SEAT
from tests.support import screen


@pytest.fixture
def written(monkeypatch):
    """The words in a film's frames, in order."""
    words = []
    for module in why, why_cave:
        monkeypatch.setattr(module, "write", lambda _image, text, *_, **__: words.append(text))
    return words


def agent_inputs(mode, layout, difficulty, seed, turns=None):
    moves = MODES[mode].load(layout, seed).agent_moves(difficulty, agent_rng(seed))
    return [Input(move.at_ms, move.action) for move in islice(moves, turns)]


def frames_in(gif):
    return Image.open(io.BytesIO(gif)).n_frames


async def stopped_race(sim, after, **options):
    board = await sim.start_race(sim.ann, **options)
    await sim.wait(after)
    await sim.confirm(sim.ann, board, "Stop")
    race_id = int(screen.button(board.now, "Replay")["custom_id"].partition(":")[2])
    return board, await load_race(sim.database, sim.guild.id, race_id)


@pytest.mark.parametrize(
    ("mode", "difficulty", "after", "key"),
    [
        ("maze", "rival", 4, "shortest path"),
        ("cave", "easy", 6, "vetoed"),
        ("ice", "hard", 13, "shortest path"),
    ],
)
async def test_why_shows_the_turns_that_the_agent_played_even_after_a_restart(
    sim, mode, difficulty, after, key
):
    board, record = await stopped_race(sim, after, mode=mode, difficulty=difficulty)
    await sim.restart()
    answer = await sim.press(sim.bob, await sim.press(sim.bob, board, "Details"), "Why?")
    turns = len(record.moving_agent.inputs)
    assert answer.private
    assert f"ended after {turns} of the agent's turns" in answer.text
    assert key in answer.text
    assert "earlier version" not in answer.text
    assert frames_in(await answer.attachment()) > turns


@pytest.mark.both_databases
async def test_a_race_that_another_agent_played_gets_no_thoughts(sim):
    board, record = await stopped_race(sim, 4, difficulty="hard")
    *same, last = record.moving_agent.inputs
    async with sim.database.transaction() as transaction:
        await transaction.execute(
            "UPDATE results SET inputs = $1 WHERE seat = $2",
            json.dumps([*same, (last.at_ms, "wait")]),
            AGENT_SEAT,
        )
    answer = await sim.press(sim.ann, await sim.press(sim.ann, board, "Details"), "Why?")
    assert "An earlier version of the agent" in answer.text
    assert "shortest path" not in answer.text


async def test_why_is_not_offered_without_a_move_by_the_agent(sim):
    board, _ = await stopped_race(sim, 1, mode="ice")
    for posted in board, await sim.play_daily(sim.ann):
        assert "Why?" not in [part.get("label") for part in screen.components(posted.now)]


def test_stored_moves_that_differ_are_shown_with_no_reason_even_where_they_agree(written):
    film = why.film_why("maze", "..\n..", "hard", 1, [Input(5, "right"), Input(900, "left")])
    assert not film.has_thoughts
    assert [text for text in written if text.startswith(("Move", "Reason"))] == [
        "Move right",
        "Reason unknown",
        "Move left",
        "Reason unknown",
    ]


def test_starting_again_is_no_turn(written):
    layout = "A-c\nwwe"
    inputs = agent_inputs("cave", layout, "hard", 1, turns=40)
    restarts = sum(given.action == "restart" for given in inputs)
    why.film_why("cave", layout, "hard", 1, inputs)
    assert restarts
    assert written[-3] == f"After {40 - restarts} turns"


def test_a_handicap_keeps_the_thoughts_and_shows_the_real_times(written):
    race = prepare_race(RaceSettings(difficulty="hard"), seed=1)
    race.delay_rival(7050)
    race.advance(9000)
    assert why.film_why("maze", race.course.layout, "hard", 1, race.rival.inputs).has_thoughts
    assert written[0] == "Turn 1 · 7.4\u00a0s"


def test_a_wrong_turn_is_shown_with_its_cost(written):
    layout = "....\n.##."
    seed = next(seed for seed in range(99) if agent_inputs("maze", layout, "easy", seed)[0].action == "down")
    why.film_why("maze", layout, "easy", seed, agent_inputs("maze", layout, "easy", seed, turns=1))
    assert written[1:4] == ["4 moves to go", "Move down · picked at random", "That costs 2 moves"]


def test_every_veto_is_captioned_with_its_cause_and_zones_with_their_scores(written):
    course = MODES["cave"].generate(3)
    turns = list(islice(course.agent_turns("easy", agent_rng(3)), 60))
    vetoes = [veto for _, reasoning in turns for veto in dict.fromkeys(reasoning.thought.vetoes)]
    inputs = [Input(move.at_ms, move.action) for move, _ in turns]
    why.film_why("cave", course.layout, "easy", 3, inputs)
    assert vetoes
    assert [text for text in written if text.startswith("Vetoed")] == [
        f"Vetoed “{why.action_in_words(veto.action)}”: {why_cave.CAUSES[veto.cause]}" for veto in vetoes
    ]
    assert why_cave.CAUSES.keys() == set(Cause)
    scores = [zone.score for _, reasoning in turns for zone in reasoning.thought.zones]
    best = max(score for score in scores if score is not None)
    assert f"Best: {best:.1f}".replace("-", "−") in written


def test_a_cave_caption_names_the_goal_and_no_bearing_and_a_veto_leaves_its_enemy_in_sight(written):
    layout = "A..x\nwwwe"
    why.film_why("cave", layout, "hard", 1, agent_inputs("cave", layout, "hard", 1, turns=1))
    assert "Move right · going for the ringed gem" in written
    course = MODES["cave"].load("c-Ac\nwwwe", 1)
    run, thought = course.new_run(Controls.STEP), Thought(vetoes=(Veto("right", (0, 3), Cause.CRAB),))
    assert [enemy.cell for enemy in why_cave.enemies_behind(run.cave, thought)] == [(0, 3)]
    pictures = [why_cave.CaveExplainer(course).paint(run, one) for one in (None, Reasoning("", thought))]
    x, y = 3.5 * why_cave.LARGEST_CELL, why_cave.SCORE_BAND + why_cave.LARGEST_CELL / 2
    plain, vetoed = (one.crop((x - 5, y, x + 10, y + 12)) for one in pictures)
    assert plain == vetoed
    assert pictures[0] != pictures[1]


def test_a_long_game_keeps_within_the_limit_of_frames():
    layout = "\n".join(["." * 20, "#" * 19 + ".", "." * 20, "." + "#" * 19] * 4 + ["." * 20])
    film = why.film_why("maze", layout, "hard", 1, agent_inputs("maze", layout, "hard", 1))
    assert film.is_abridged
    assert frames_in(film.gif) == MAX_FRAMES


def test_the_font_has_accented_letters():
    missing = bytes(font(20).getmask("\uffff"))
    assert [letter for letter in "äöüßÄéèñçãõłğıčő„“”−·" if bytes(font(20).getmask(letter)) == missing] == []
