"""The places that a tab can look at: the server's channel, and a group chat beside it."""

from bot.demo.boards import BoardTracker
from bot.demo.crowd import Crowd
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, ChannelKind

GROUP_CHAT = Channel(id=5, kind=ChannelKind.GROUP_DM)


class Room:
    def __init__(self, offline: OfflineDiscord, channel: Channel) -> None:
        self.channel = channel
        self.is_in_server = channel.kind is ChannelKind.IN_SERVER
        self.boards = BoardTracker()
        self.crowd = Crowd(offline, channel)
