"""The screen of `/stats`."""

from collections.abc import Iterator

from bot.language import later, number, say, say_count
from bot.models.stats import Stats
from bot.views.frame import Field, Frame
from bot.views.names import plain_name
from bot.views.words import AGENT, mode_label, place, points, season_label, seconds
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import level_of
from game.modes import MODES, RaceSettings

TITLE = later("📊 Stats")


def stats_frame(member: str, stats: Stats, has_daily: bool) -> Frame:
    """Draw a member's record. `has_daily` is whether this bot has the daily puzzle."""
    counts = stats.dailies_finished, stats.streak, stats.handicap_races, stats.cups_played, stats.cups_won
    if not (stats.categories or stats.rating or any(counts)):
        return Frame(_no_results(member, has_daily), say(TITLE))
    races = sum(one.races for one in stats.categories)
    wins = sum(one.wins for one in stats.categories)
    heading = [f"**{plain_name(member)}**"]
    if races:
        heading.append(say_count("{count} race", "{count} races", races))
        heading.append(say_count("{count} win", "{count} wins", wins))
    lines = [" · ".join(heading)]
    if stats.rating:
        lines.append(say("Rating: **{rating}** (#{rank})", rating=stats.rating.score, rank=stats.rating.rank))
    else:
        lines.append(say("Rating: none yet"))
    if has_daily:
        lines.append(say("Daily puzzles solved: {count}", count=number(stats.dailies_finished)))
        lines.append(
            say_count("Daily streak here: {count} day", "Daily streak here: {count} days", stats.streak)
        )
    if stats.handicap_races:
        played = number(stats.handicap_races)
        won = number(stats.handicap_wins)
        lines.append(say("Handicap races, counted apart: {played} ({won} won)", played=played, won=won))
    form = " ".join(place(rank) if rank else "➖" for rank in stats.recent_places)
    fields = [
        Field(f"🏆 {say('Cups')}", "\n".join(_cups(stats))),
        # Translators: a heading. {agent} is an emoji.
        Field(say("Against {agent}", agent=AGENT), _against_the_agent(stats)),
        Field(say("Rival levels"), _levels(stats)),
        Field(say("Best times"), _best_times(stats)),
        Field(say("Hunts"), _hunts(stats)),
        Field(say("Recent form, newest last"), form),
    ]
    return Frame("\n".join(lines), say(TITLE), tuple(field for field in fields if field.value))


def _no_results(member: str, has_daily: bool) -> str:
    if has_daily:
        return say("**{name}** has no results here yet. Try `/race` or `/daily`.", name=plain_name(member))
    return say("**{name}** has no results here yet. Try `/race`.", name=plain_name(member))


def _cups(stats: Stats) -> Iterator[str]:
    if stats.cups_played or stats.cups_won:
        yield say("{played} played, {won} won", played=number(stats.cups_played), won=number(stats.cups_won))
    if stats.best_cup_place:
        yield say(
            "Best place: #{place} · Divisions won: {won}",
            place=stats.best_cup_place,
            won=number(stats.divisions_won),
        )
    if own := stats.in_season:
        yield f"{season_label(stats.season)}: **#{own.rank}** · {points(own.score)}"


def _against_the_agent(stats: Stats) -> str:
    races_by_label = {
        say(difficulty.label): [one for one in stats.categories if one.settings.difficulty == key]
        for key, difficulty in DIFFICULTY_SETTINGS.items()
    }
    races_by_label[say("Rival")] = [one for one in stats.categories if level_of(one.settings.difficulty)]
    lines = []
    for label, played in races_by_label.items():
        won = sum(one.beat_agent for one in played)
        lost = sum(one.lost_to_agent for one in played)
        if won or lost:
            wins = say_count("{count} win", "{count} wins", won)
            losses = say_count("{count} loss", "{count} losses", lost)
            lines.append(f"{label} · {wins}, {losses}")
    return "\n".join(lines)


def _levels(stats: Stats) -> str:
    played = (mode for mode in MODES if mode in stats.levels)
    return " · ".join(_figure(mode_label(mode), f"**{stats.levels[mode]}**") for mode in played)


def _hunts(stats: Stats) -> str:
    """Count the hunts, which are in the totals too but have no time to show."""
    hunts = [one for one in stats.categories if not one.settings.is_timed]
    played = sum(one.races for one in hunts)
    won = sum(one.wins for one in hunts)
    return say("{played} played, {won} won", played=number(played), won=number(won)) if hunts else ""


def _best_times(stats: Stats) -> str:
    """List the best times, with a line for each mode."""
    best = {one.settings: one.best_ms for one in stats.categories}
    lines = []
    for mode in MODES:
        times = [
            _figure(say(difficulty.label), seconds(time_ms))
            for key, difficulty in DIFFICULTY_SETTINGS.items()
            if (time_ms := best.get(RaceSettings(mode, key))) is not None
        ]
        if times:
            lines.append(" · ".join([f"**{mode_label(mode)}**", *times]))
    return "\n".join(lines)


def _figure(label: str, value: str) -> str:
    """Join a label and its value by a no-break space, so that a line never wraps between them."""
    return f"{label}\u00a0{value}"
