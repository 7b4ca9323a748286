from bot.demo.archive import Archive
from bot.demo.main import CHANNEL
from bot.demo.offline.world import Interaction, Message, World
from bot.demo.people import person_numbered


def reopened(folder):
    world = World([CHANNEL])
    Archive(folder, world, CHANNEL.guild_id).open()
    return world


async def test_messages_outlast_the_demo_and_a_damaged_one_costs_no_other(tmp_path):
    world, one, two = reopened(tmp_path / "history"), person_numbered(1), person_numbered(2)
    for number in 10, 11, 12:
        message = Message(number, Interaction(0, one, CHANNEL, "/race", None, 0), private=True)
        world.change(message, {"content": f"race {number}"}, {"replay.gif": b"GIF"}, 0)
    world.delete(message, 0)
    (tmp_path / "history/10.json").write_text("{")

    [kept] = reopened(tmp_path / "history").messages.values()
    assert (kept.body, kept.files) == ({"content": "race 11"}, {"replay.gif": b"GIF"})
    assert (kept.is_visible_to(one), kept.is_visible_to(two)) == (True, False)
