"""Which stored places are private chats. A chat's channel id goes where a server's id would."""

from bot.storage.database import Transaction


async def note_chat(transaction: Transaction, place_id: int) -> None:
    """To be called in any transaction that may store a chat's first data."""
    await transaction.execute("INSERT INTO chats (guild_id) VALUES ($1) ON CONFLICT DO NOTHING", place_id)
