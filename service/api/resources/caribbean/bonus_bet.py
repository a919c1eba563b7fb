"""Caribbean Stud's bonus bet."""

from collections.abc import Iterator, Mapping
from typing import Any

from service.api.calculation import calculation
from service.api.fields.base import CATEGORIES, Fields, Flag, Input, Request, read_by_category
from service.api.fields.numbers import Amount, Probability, Whole
from service.api.replies import (
    ChanceSchema,
    Json,
    Reply,
    WarningSchema,
    chance,
    flag,
    list_of,
    map_of,
    number,
)
from service.poker.caribbean.bonus import USUAL_JACKPOT, BonusBet, Prize, usual_prizes
from service.poker.core.errors import Cause, InputError
from service.poker.core.variants import Category
from service.workspace.work import Workspace


class JackpotPrize(Request):
    jackpot_share = Probability("The share of the jackpot, from 0 to 1.", required=True)
    minimum = Amount("Paid when the share comes to less.", default=0)
    maximum = Amount("Paid when the share comes to more.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if "maximum" in read and read["maximum"] < read.get("minimum", 0):
            yield InputError("Must be at least the `minimum`.", "maximum")


class Payouts(Input):
    def __init__(self) -> None:
        self._amount, self._jackpot_prize = Amount("A fixed prize."), JackpotPrize()
        prize = {
            "oneOf": [
                *self._amount.metadata["oneOf"],
                {"$ref": "#/components/schemas/JackpotPrize"},
            ]
        }
        super().__init__(
            f"Prizes by category ({', '.join(CATEGORIES)}). None above the lowest may be left out: "
            "0 says that it has no prize. For a stake of 1, five cards default to flush 50, full "
            "house 100, quads 500, straight flush 10% and royal flush 100% of the jackpot. Six "
            "default to 7, 10, 15, 20, 100, 200 and 1,000 to 1, from three of a kind up.",
            type="object",
            additionalProperties=prize,
        )

    def read(self, value: Any, siblings: Mapping[str, Any]) -> dict[Category, Prize]:
        if not isinstance(value, dict):
            raise InputError('Must be an object of prizes by category, such as {"flush": 50}.')
        return read_by_category(value, self._prize)

    def _prize(self, value: Any) -> Prize:
        if isinstance(value, dict):
            return Prize(**self._jackpot_prize.load(value))
        return Prize(self._amount.read(value, {}))


class BonusBetRequest(Request):
    stake = Amount("The price of the bet. The default prizes scale with it.", zero=False, default=1)
    jackpot = Amount(f"The jackpot on show. By default {USUAL_JACKPOT:,} times the stake.")
    cards = Whole("5, or 6 for the player's five and the upcard.", 5, 6, default=5)
    stake_returned = Flag(
        "Whether a winner keeps the stake too. By default only with the usual six-card prizes, "
        "which are odds to 1."
    )
    survives_fold = Flag(
        "Whether a player who folds is still paid. By default only with six cards."
    )
    payouts = Payouts()

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if read.get("payouts") == {}:
            yield InputError(
                "Name at least one prize, or leave `payouts` out.", "payouts", cause=Cause.MISSING
            )
        prizes = read.get("payouts", {})
        paid = [category for category, prize in prizes.items() if prize != Prize()]
        if paid and (
            gaps := [each for each in Category if each > min(paid) and each not in prizes]
        ):
            yield InputError(
                f"Pays {min(paid).label}, but leaves out {', '.join(gap.label for gap in gaps)}. "
                "Give each a prize, or 0 for none.",
                "payouts",
                cause=Cause.MISSING,
            )


def bonus_of(request: Fields) -> BonusBet:
    stake, cards = request["stake"], request["cards"]
    prizes = request.get("payouts") or usual_prizes(cards, stake)
    return BonusBet(
        {category: prize for category, prize in prizes.items() if prize != Prize()},
        stake,
        request.get("jackpot", USUAL_JACKPOT * stake),
        cards,
        request.get("stake_returned", cards == 6 and "payouts" not in request),
        request.get("survives_fold", cards == 6),
    )


class BonusRow(ChanceSchema):
    payout = number("The prize, in money.")
    jackpot_share = number("The share of the jackpot that it is; 0 for a fixed prize.")
    expected_return = number("This row's part of `return_to_player`.")


class BonusBetReply(Reply):
    rows = map_of(BonusRow, "By category, for those with a prize.")
    jackpot = number("As given, or the default.")
    stake_returned = flag("As given, or the default.")
    hit_frequency = number("The chance of a prize.")
    return_to_player = number("The mean paid back per unit staked.")
    house_edge = number("1 less `return_to_player`.")
    standard_deviation = number("Per unit staked.")
    break_even_jackpot = number(
        "The smallest jackpot that makes the bet fair; null with no share of it, or if none does.",
        null=True,
    )
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")


@calculation("/v1/caribbean/bonus-bet", BonusBetRequest, BonusBetReply, {"jackpot": 200000})
def bonus_bet(request: Fields, _: Workspace) -> Json:
    """The bonus bet

    The return of a side bet with fixed and progressive prizes, and the jackpot that makes it fair.
    """
    bet = bonus_of(request)
    return {
        "rows": {
            category.label: chance(*bet.chance(category))
            | {
                "payout": bet.prizes[category].amount(bet.jackpot),
                "jackpot_share": bet.prizes[category].jackpot_share,
                "expected_return": bet.expected_return(category),
            }
            for category in sorted(bet.prizes, reverse=True)
        },
        "jackpot": bet.jackpot,
        "stake_returned": bet.stake_returned,
        "hit_frequency": bet.hit_frequency,
        "return_to_player": bet.return_to_player,
        "house_edge": 1 - bet.return_to_player,
        "standard_deviation": bet.standard_deviation,
        "break_even_jackpot": bet.break_even_jackpot,
        "warnings": [],
    }
