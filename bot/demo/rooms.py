"""The places that a tab can look at: the server's channel, and a group chat beside it."""

from bot.demo.boards import BoardTracker
from bot.demo.crowd import AT_A_TIME, Crowd
from bot.demo.friends import Friends
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, ChannelKind
from bot.views.frame import Json

GROUP_CHAT = Channel(id=5, kind=ChannelKind.GROUP_DM)


class Room:
    def __init__(self, offline: OfflineDiscord, channel: Channel) -> None:
        self.channel = channel
        self.is_in_server = channel.kind is ChannelKind.IN_SERVER
        self.boards = BoardTracker()
        self._crowd = Crowd(offline, channel)
        self._friends = Friends(offline, channel)

    @property
    def offer(self) -> Json:
        """The page's button that adds simulated players to an open lobby. It is empty if there is none."""
        if count := self._friends.room_for:
            friends = "friend" if count == 1 else "friends"
            return {"label": f"Add {count} simulated {friends}"}
        if self._crowd.lobby:
            return {"label": f"Add {AT_A_TIME} simulated entrants", "obstacle": self._crowd.obstacle}
        return {}

    def accept_offer(self) -> None:
        if self._friends.room_for:
            self._friends.invite()
        else:
            self._crowd.add()
