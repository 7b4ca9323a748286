"""What members and moderators do on the offline Discord, besides racing."""

import asyncio

from bot.demo.offline.world import Person
from bot.storage.export import PERSONAL_COLUMNS, export_person
from tests.support import screen
from tests.support.wire import until

MANAGER = Person(9, "Manager", permissions=1 << 5)
MODERATOR = Person(8, "Mo", permissions=1 << 13)
"""Has Manage Messages alone."""


async def admin(wire, command, **options):
    return await wire.slash(MANAGER, f"race-admin {command}", **options)


async def reset(wire):
    menu = await admin(wire, "reset")
    await wire.press(MANAGER, menu, "Reset everything")
    await until(lambda: "empty again" in screen.text(menu.body))


async def deletion_menu(wire, who, channel=0):
    """It awaits the confirmation."""
    menu = await wire.slash(who, "privacy", channel)
    await wire.press(who, menu, "delete")
    return menu


async def delete_data(wire, who, channel=0):
    await wire.press(who, await deletion_menu(wire, who, channel), "confirm")
    await asyncio.sleep(4)


async def exported_rows(database, user_id):
    tables = {table: [] for table in PERSONAL_COLUMNS}
    await export_person(database, user_id, lambda table, row: tables[table].append(row))
    return tables


async def tables_holding(database, who):
    return {table for table, rows in (await exported_rows(database, who.id)).items() if rows}


async def answer(wire, who, message, button):
    """The text of the message with which a press is answered."""
    return screen.text((await wire.press(who, message, button)).message.body)


async def told(wire, who, command, **options):
    return screen.text((await wire.slash(who, command, **options)).body)
