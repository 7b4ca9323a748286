"""How a cup came out for everyone in it. Its podium, its cards and its season all go by this."""

from bot.models.cups import CupRecord
from bot.models.placings import placings
from game.cup import Cup
from game.divisions import FINAL, overall_order
from game.season import CupPlace, season_points


def division_winners(cup: Cup) -> dict[int, int | None]:
    """Return the winner of each division that is decided, or None if nobody in it finished."""
    undecided = {cup.divisions[one] for one in cup.awaited_in_divisions}
    winners: dict[int, int | None] = dict.fromkeys(sorted(set(cup.divisions.values()) - {FINAL} - undecided))
    times = _division_times(cup)
    for one in overall_order([score.racer for score in cup.standings], cup.divisions, times):
        division = cup.divisions.get(one, FINAL)
        if division in winners and winners[division] is None and times.get(one):
            winners[division] = one
    return winners


def cup_places(record: CupRecord) -> list[CupPlace]:
    """Work out the overall places of those with a finish that counts, unless their last run was too quick.

    Whoever is left out for being too quick is still in the field, behind the rest, so they cost nobody a
    point. A ban changes nothing here but who has won a division.
    A void final leaves its racers in their qualifying order.
    """
    cup = record.cup
    final = record.final_as_raced
    with_agent = placings(final) if final and record.final_counts else []
    racers = [racer for racer, _ in with_agent if racer.user_id]
    in_final = {one.user_id: turn for turn, one in enumerate(racers, 1) if one.user_id}
    finishers = {run.user_id for run in cup.runs if run.time_ms} | {
        one.user_id for one in racers if one.place
    }
    held = {one.user_id for one in racers if one.held_ms} | {
        one for one, run in cup.division_runs.items() if run.too_quick
    }
    field = finishers | held | {run.user_id for run in cup.runs if run.too_quick}
    placed = finishers - held
    ranked = [score.racer for score in cup.standings_as_played if score.racer in placed]
    # A cup from before there were divisions has its final alone.
    divisions = cup.divisions or dict.fromkeys(in_final, FINAL)
    order = overall_order(ranked, divisions, _division_times(cup) | in_final)
    winners = set(division_winners(cup).values())
    return [
        CupPlace(one, place, season_points(place, len(field)), one in winners)
        for place, one in enumerate(order, 1)
    ]


def _division_times(cup: Cup) -> dict[int, int | None]:
    return {one: run.time_ms for one, run in cup.division_runs.items() if cup.divisions.get(one) != FINAL}
