"""The delta odds charts. Lines differ in dash and marker as well as in colour."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from service.poker.money.payoff import Payoff
from service.web.svg import BLUE, GREY, INK, ORANGE, SHADE, money, render_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SAMPLES = 200
_TOP_PERCENT = 105


def draw_break_even(payoff: Payoff, tried_bet: Fraction | None) -> str:
    largest = max(payoff.largest_bet, tried_bet or Fraction(0))

    def called(bet: Fraction) -> Fraction:
        return 100 * payoff.call_probability(bet)

    def draw(axes: "Axes") -> None:
        _plot_needed_calls(axes, payoff, float(largest))
        if payoff.curve:
            _plot_along_curve(axes, payoff, [Fraction(0), largest], called, "Call curve", "called")
        for name, bet, dashes in (("Half pot", payoff.pot / 2, ":"), ("Pot", payoff.pot, "-.")):
            if 0 < bet <= largest:
                label = f"{name}: {money(bet)}"
                axes.axvline(float(bet), color=GREY, linestyle=dashes, linewidth=1.2, label=label)
        _mark_bets(axes, payoff, tried_bet, largest)
        axes.set(ylim=(0, _TOP_PERCENT), ylabel="Chance of a call (%)")

    return render_svg(
        f"Calls needed to repay a debt of {money(payoff.debt)}", _summary(payoff), draw
    )


def draw_remaining_debt(payoff: Payoff, tried_bet: Fraction | None) -> str:
    best, largest = payoff.best_bet(), max(payoff.largest_bet, tried_bet or Fraction(0))
    left = payoff.remaining_debt(best)

    def draw(axes: "Axes") -> None:
        # A short curve on a deep stack would otherwise get only a few of the samples.
        ends = {largest, min(largest, payoff.curve[-1][0])}
        bets = [
            best,
            *(end * Fraction(step, _SAMPLES) for end in ends for step in range(_SAMPLES + 1)),
        ]
        _plot_along_curve(axes, payoff, bets, payoff.remaining_debt, "Remaining debt", "remaining")
        axes.axhline(0, color=GREY, linestyle="--", linewidth=1.2, label="Debt repaid")
        _mark_bets(axes, payoff, tried_bet, largest)
        outcome = f"{money(left)} still owed" if left > 0 else f"{money(-left)} to spare"
        label = f"Best bet: {money(best)}, {outcome}"
        axes.plot(
            float(best), float(left), "D", color=ORANGE, markersize=8, clip_on=False, label=label
        )
        axes.margins(y=0.1)
        axes.set(ylabel="Remaining debt")

    return render_svg(f"What each bet leaves of {money(payoff.debt)} owed", _summary(payoff), draw)


def _plot_needed_calls(axes: "Axes", payoff: Payoff, largest: float) -> None:
    debt, reverse_rate = float(payoff.debt), float(payoff.reverse_rate)
    if payoff.break_even_bet > largest:
        note = f"No bet here can repay it.\nIt takes {money(payoff.break_even_bet)}, always called."
        box = {"facecolor": "white", "edgecolor": ORANGE}
        axes.text(0.5, 0.5, note, transform=axes.transAxes, ha="center", va="center", bbox=box)
        return
    # The curve is steepest where it enters the chart, so the samples crowd there.
    first = debt / (_TOP_PERCENT / 100 - reverse_rate) or largest / _SAMPLES
    bets = [first * (largest / first) ** (step / _SAMPLES) for step in range(_SAMPLES + 1)]
    needed = [100 * (debt / bet + reverse_rate) for bet in bets]
    axes.plot(bets, needed, "--", color=ORANGE, linewidth=2, label="Needed to repay", gid="needed")


def _plot_along_curve(
    axes: "Axes",
    payoff: Payoff,
    bets: Iterable[Fraction],
    value_at: Callable[[Fraction], Fraction],
    label: str,
    name: str,
) -> None:
    """Solid as far as the call curve's points go, and dotted where it is only taken to be level."""
    end, largest = payoff.curve[-1][0], max(bets)
    bets = sorted({*bets, *(bet for bet, _ in payoff.curve if bet < largest)})

    def line(chosen: list[Fraction]) -> tuple[list[float], list[float]]:
        return [float(bet) for bet in chosen], [float(value_at(bet)) for bet in chosen]

    axes.plot(
        *line([bet for bet in bets if bet <= end]), color=BLUE, linewidth=2, label=label, gid=name
    )
    if end < largest:
        beyond = line([bet for bet in bets if bet >= end])
        label = f"Past the last point: {money(end)}"
        axes.plot(*beyond, ":o", color=BLUE, linewidth=2, markevery=[0], label=label)


def _mark_bets(axes: "Axes", payoff: Payoff, tried_bet: Fraction | None, largest: Fraction) -> None:
    for index, (start, end) in enumerate(payoff.profitable_bets() if payoff.curve else []):
        label = None if index else "Profitable bets"
        axes.axvspan(float(start), float(end), color=SHADE, linewidth=0, zorder=0, label=label)
    if tried_bet is not None:
        axes.axvline(
            float(tried_bet), color=INK, linewidth=1.5, label=f"Bet tried: {money(tried_bet)}"
        )
    axes.set(xlim=(0, float(largest)), xlabel="Bet after the draw hits")


def _summary(payoff: Payoff) -> str:
    """What the chart shows, for those who cannot see it."""
    if not payoff.curve:
        return f"No bet below {money(payoff.break_even_bet)} can repay the debt."
    spans = [f"from {money(start)} to {money(end)}" for start, end in payoff.profitable_bets()]
    repaying = f"Bets {' and '.join(spans)} win" if spans else "No bet wins"
    return f"{repaying} more than the debt. The best bet is {money(payoff.best_bet())}."
