"""The delta odds charts. Lines differ in dash and marker as well as in colour."""

from fractions import Fraction
from typing import TYPE_CHECKING

from service.poker.money.payoff import Payoff
from service.web.svg import render_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _ORANGE, _INK, _GREY, _SHADE = "#0b62a4", "#c25e00", "#1c2530", "#66717e", "#dcebf7"
_SAMPLES = 200
_BET_LABEL = "Bet after the draw hits"


def draw_break_even(payoff: Payoff) -> str:
    def draw(axes: "Axes") -> None:
        # The curve is steepest just past the debt, so the samples crowd there.
        debt, largest = float(payoff.debt), float(payoff.largest_bet)
        top = 1.05 if debt <= largest else 2 * debt / largest
        first = debt / top
        bets = (
            [first * (largest / first) ** (step / _SAMPLES) for step in range(_SAMPLES + 1)]
            if debt
            else [largest / _SAMPLES, largest]
        )
        required = [100 * debt / bet for bet in bets]
        axes.plot(
            bets,
            required,
            color=_ORANGE,
            linestyle="--",
            linewidth=2,
            label="Needed to repay the debt",
            gid="needed",
        )
        if payoff.curve:
            corners = _with_corners(payoff, [Fraction(0), payoff.largest_bet])
            called = [float(100 * payoff.call_probability(bet)) for bet in corners]
            axes.plot(
                list(map(float, corners)),
                called,
                color=_BLUE,
                linewidth=2,
                label="Call curve",
                gid="called",
            )
        _shade_profitable_bets(axes, payoff)
        _mark_pot_sizes(axes, payoff)
        axes.set(
            xlim=(0, largest), ylim=(0, 100 * top), xlabel=_BET_LABEL, ylabel="Chance of a call (%)"
        )

    title = f"How often a bet must be called to repay {_money(payoff.debt)}"
    return render_svg(title, _summary(payoff), draw)


def draw_remaining_debt(payoff: Payoff) -> str:
    best = payoff.best_bet()
    left = payoff.debt - payoff.winnings(best)

    def draw(axes: "Axes") -> None:
        bets = _with_corners(payoff, [*payoff.evenly_spaced_bets(_SAMPLES), best])
        remaining = [float(payoff.debt - payoff.winnings(bet)) for bet in bets]
        axes.plot(
            list(map(float, bets)),
            remaining,
            color=_BLUE,
            linewidth=2,
            label="Remaining debt",
            gid="remaining",
        )
        axes.axhline(0, color=_GREY, linestyle="--", linewidth=1.2, label="Debt repaid")
        _shade_profitable_bets(axes, payoff)
        outcome = f"{_money(left)} still owed" if left > 0 else f"{_money(-left)} to spare"
        label = f"Best bet: {_money(best)}, {outcome}"
        axes.plot(
            float(best), float(left), "D", color=_ORANGE, markersize=8, clip_on=False, label=label
        )
        axes.margins(y=0.1)
        axes.set(xlim=(0, float(payoff.largest_bet)), xlabel=_BET_LABEL, ylabel="Remaining debt")

    return render_svg(
        f"What each bet leaves of a debt of {_money(payoff.debt)}", _summary(payoff), draw
    )


def _with_corners(payoff: Payoff, bets: list[Fraction]) -> list[Fraction]:
    return sorted({*bets, *(bet for bet, _ in payoff.curve if bet < payoff.largest_bet)})


def _shade_profitable_bets(axes: "Axes", payoff: Payoff) -> None:
    for index, (start, end) in enumerate(payoff.profitable_bets() if payoff.curve else []):
        label = None if index else "Profitable bets"
        axes.axvspan(float(start), float(end), color=_SHADE, linewidth=0, zorder=0, label=label)


def _mark_pot_sizes(axes: "Axes", payoff: Payoff) -> None:
    pot = payoff.last_street.call.pot_after
    for name, bet, dashes in (("Half pot", pot / 2, ":"), ("Pot", pot, "-.")):
        if 0 < bet <= payoff.largest_bet:
            axes.axvline(
                float(bet),
                color=_INK,
                linestyle=dashes,
                linewidth=1,
                label=f"{name}: {_money(bet)}",
            )


def _summary(payoff: Payoff) -> str:
    """What the chart shows, for those who cannot see it."""
    if not payoff.curve:
        return f"No bet below {_money(payoff.debt)} can repay the debt."
    spans = [f"from {_money(start)} to {_money(end)}" for start, end in payoff.profitable_bets()]
    repaying = f"Bets {' and '.join(spans)} win" if spans else "No bet wins"
    return f"{repaying} more than the debt. The best bet is {_money(payoff.best_bet())}."


def _money(amount: Fraction) -> str:
    if amount and not 1 <= amount < 10**9:
        return f"{float(amount):.3g}"
    return f"{float(amount):,.2f}".removesuffix(".00")
