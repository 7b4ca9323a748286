"""The Discord bot. `docs/architecture.md` is the map."""

from bot import former_names as former_names
