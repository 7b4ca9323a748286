"""A race's buttons and screens know another feature only by the format that it has registered."""

from tests.support import screen


def labels(posted):
    return [part.get("label") for row in posted.now["components"] for part in row["components"]]


async def restart_without(sim, monkeypatch, feature):
    monkeypatch.setattr(f"bot.features.{feature}.setup.setup", lambda _context: None)
    await sim.restart()


async def test_details_offer_a_challenge_only_while_the_bot_has_challenges(sim, monkeypatch):
    result = await sim.play(sim.ann)
    assert "Challenge" in labels(await sim.press(sim.ann, result, "Details"))
    await restart_without(sim, monkeypatch, "challenge")
    assert labels(await sim.press(sim.ann, result, "Details")) == ["Why?"]


async def test_a_board_of_a_feature_that_is_gone_is_turned_away(sim, monkeypatch):
    board = await sim.start_daily(sim.ann)
    await restart_without(sim, monkeypatch, "daily")
    answer = await sim.press(sim.ann, board, "down")
    assert "That button no longer works" in screen.text(answer.now)
