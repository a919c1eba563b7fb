"""The rooms that write `*** FLOP ***`."""

import re

from tests.support.rooms.parts import (
    STREETS,
    button,
    cards,
    clock,
    dollars,
    plain,
    seats,
    stamp,
    with_uncalled,
)


def street_line(board, street, run=""):
    before, new = (
        (board[: street + 1], board[street + 1 : street + 2]) if street > 1 else ([], board[:3])
    )
    return f"*** {run}{STREETS[street]} *** {cards(before) + ' ' if before else ''}{cards(new)}"


def betting(record, money, joint, words):
    """The lines that the rooms with `*** FLOP ***` share. `words` overrides the usual ones."""
    words = {
        "ante": "posts the ante {amount}",
        "small": "posts small blind {amount}",
        "big": "posts big blind {amount}",
        "straddle": "straddle {amount}",
        "fold": "folds",
        "check": "checks",
        "call": "calls {amount}",
        "bet": "bets {amount}",
        "raise": "raises {by} to {to}",
    } | words
    for kind, name, amount, detail in record.lines:
        if kind == "deal":
            yield from (words["deal"], f"Dealt to Hero {cards(record.cards['Hero'])}")
        elif kind == "street":
            is_run_twice = len(record.boards) > 1 and amount > record.all_in_street
            yield street_line(record.boards[0], amount, "FIRST " * is_run_twice)
        elif kind == "uncalled":
            yield from [f"Uncalled bet ({money(amount)}) returned to {name}"] * (kind not in words)
        elif words[kind]:
            figures = {key: money(detail.get(key, 0)) for key in ("by", "to")}
            text = words[kind].format(amount=money(amount), both=money(amount + 50), **figures)
            yield f"{name}{joint}{text}{' and is all-in' * bool(detail.get('all_in'))}"
    for board in record.boards[1:]:
        yield from (
            street_line(board, street, "SECOND ") for street in range(record.all_in_street + 1, 4)
        )
    if record.shown:
        yield "*** SHOW DOWN ***"
    yield from (f"{name}{joint}shows {cards(record.cards[name])} (a hand)" for name in record.shown)


def seat_summaries(record, money, sold=""):
    for seat, name in enumerate(record.stacks, 1):
        shown = f"showed {cards(record.cards[name])} and " if name in record.shown else ""
        ending = (
            f"won {money(record.won[name])}"
            if record.won.get(name)
            else "lost"
            if shown
            else "folded"
        )
        yield f"Seat {seat}: {name} {shown}{ending}{sold * (name in record.cash_outs)}"


def like_pokerstars(record, header, words, payouts, fees, sold=""):
    yield header
    yield f"Table 'Lyra' 6-max Seat #{button(record)} is the button"
    yield from seats(record, lambda stack: f"{dollars(stack)} in chips")
    yield from [f"Cash Drop to Pot : total {dollars(record.dropped)}"] * bool(record.dropped)
    yield from betting(record, dollars, ": ", {"deal": "*** HOLE CARDS ***"} | words)
    yield from payouts
    yield from ("*** SUMMARY ***", f"Total pot {dollars(record.pot)} | {fees}")
    yield from [f"Board {cards(record.boards[0])}"] * bool(record.boards[0])
    yield from seat_summaries(record, lambda won: f"({dollars(won)})", sold)


def pokerstars(record):
    game = "Omaha Pot Limit" if record.game == "omaha" else "Hold'em No Limit"
    header = f"PokerStars Hand #{record.number}:  {game} ($0.50/$1.00 USD) - {stamp(record)} ET"
    payouts = [
        f"{name} collected {dollars(won)} from pot"
        for name, won in record.won.items()
        if name not in record.cash_outs
    ]
    payouts += [
        f"{name} cashed out the hand for {dollars(paid)} | Cash Out Fee $0.01"
        for name, paid in record.cash_outs.items()
    ]
    if "Hero: folds" in record.stacks:
        payouts.append('Hero: folds said, "Hero collected $99 from pot. PokerStars Hand #5: wow"')
    words = {"dead": "", "late": "posts small & big blinds {both}"}
    return like_pokerstars(
        record, header, words, payouts, f"Rake {dollars(record.rake)}", " (cashed out)"
    )


def ggpoker(record):
    game = "PLO" if record.game == "omaha" else "Hold'em No Limit"
    header = f"Poker Hand #HD{record.number}: {game} ($0.5/$1) - {clock(record):%Y/%m/%d %H:%M:%S}"
    payouts = [f"{name} collected {dollars(won)} from pot" for name, won in record.won.items()]
    for name, paid in record.cash_outs.items():
        change = paid - record.won.get(name, 0)
        words = "Receives Cashout" if change > 0 else "Pays Cashout Risk"
        payouts.insert(0, f"{name}: Chooses to EV Cashout")
        payouts.append(f"{name}: {words} ({dollars(abs(change))})")
    jackpot = record.rake // 3
    fees = f"Rake {dollars(record.rake - jackpot)} | Jackpot {dollars(jackpot)} | Bingo $0"
    words = {"dead": "posts missed blind {amount}", "late": "posts big blind {amount}"}
    return like_pokerstars(record, header, words, payouts, fees)


def winamax(record):
    def euros(cents):
        return f"{plain(cents)}€"

    game = "Omaha pot limit" if record.game == "omaha" else "Holdem no limit"
    title = f"Winamax Poker - CashGame - HandId: #1-{record.number}-9"
    yield f"{title} - {game} (0.50€/1€) - {stamp(record)} UTC"
    yield f"Table: 'Lyra' 6-max (real money) Seat #{button(record)} is the button"
    yield from (*seats(record, euros), "*** ANTE/BLINDS ***")
    words = {"deal": "*** PRE-FLOP ***", "uncalled": "", "ante": "posts ante {amount}"}
    words |= {
        "dead": "posts small blind {amount} out of position",
        "late": "posts big blind {amount} out of position",
    }
    yield from betting(record, euros, " ", words)
    yield from (
        f"{name} collected {euros(won)} from pot" for name, won in with_uncalled(record).items()
    )
    rake = f"Rake {euros(record.rake)}" if record.rake else "No rake"
    yield from (
        "*** SUMMARY ***",
        f"Total pot {euros(sum(with_uncalled(record).values()))} | {rake}",
    )


def wpn(record):
    game = "Omaha(Pot Limit)" if record.game == "omaha" else "Holdem(No Limit)"
    yield f"Hand #{record.number} - {game} - $0.50/$1.00 - {clock(record):%Y/%m/%d %H:%M:%S} UTC"
    yield from (f"Lyra 6-max Seat #{button(record)} is the button", *seats(record, dollars))
    words = {
        "deal": "*** HOLE CARDS ***",
        "dead": "",
        "late": "posts dead {both}",
        "raise": "raises {amount} to {to}",
    }
    words |= {size: f"posts the {size} blind {{amount}}" for size in ("small", "big")}
    yield from betting(record, dollars, " ", words)
    rake = f" | Rake {dollars(record.rake)}" if record.rake else ""
    yield from ("*** SUMMARY ***", f"Total pot {dollars(record.pot - record.rake)}{rake}")
    yield from seat_summaries(record, dollars)


def coinpoker(record):
    def tethers(cents):
        return f"₮{plain(cents)}"

    game = "PLO" if record.game == "omaha" else "NLH"
    yield f"CoinPoker Hand #{record.number}: {game} (₮0.50/₮1) {stamp(record)} CET"
    yield f"Table '17' 6-max Seat #{button(record)} is the button"
    yield from seats(record, lambda stack: f"{tethers(stack)} in chips")
    yield from [f"SPLASH dropped {tethers(record.dropped)}"] * bool(record.dropped)
    words = {"deal": "*** HOLE CARDS ***", "straddle": "STRADDLE {amount}"}
    for line in betting(record, tethers, ": ", words):
        yield re.sub(r"Uncalled bet \((.*?)\) returned to (.*)", r"\2: RETURN \1", line)
    yield from (f"{name} collected {tethers(won)} from pot" for name, won in record.won.items())
    fee = record.rake // 4
    fees = f"Rake {tethers(record.rake - fee)} | Splash Fee {tethers(fee)}"
    yield from ("*** SUMMARY ***", f"Total pot {tethers(record.pot)} | {fees}")
    yield f"Board [ {' '.join(record.boards[0])} ]"


def ignition(record):
    between = ["UTG", "UTG+1", "UTG+2"][: max(0, len(record.stacks) - 3)]
    places = ["Small Blind", "Big Blind", *between, "Dealer"]
    places[0] = "Dealer" if len(record.stacks) == 2 else places[0]
    called = {
        name: place + "  [ME]" * (name == "Hero")
        for name, place in zip(record.stacks, places, strict=False)
    }
    game = "OMAHA Pot Limit" if record.game == "omaha" else "HOLDEM No Limit"
    yield f"Ignition Hand #{record.number} TBL#17 {game} - {clock(record)}"
    for seat, (name, stack) in enumerate(record.stacks.items(), 1):
        yield f"Seat {seat}: {called[name].replace('  ', ' ')} ({dollars(stack)} in chips)"
    words = {
        "ante": "Ante chip {0}", "small": "Small Blind {0}", "big": "Big blind {0}",
        "fold": "Folds", "check": "Checks", "call": "Calls {0}", "bet": "Bets {0}",
        "raise": "Raises {0} to {1}", "uncalled": "Return uncalled portion of bet {0}",
    }  # fmt: skip
    for kind, name, amount, detail in record.lines:
        if kind == "deal":
            yield "*** HOLE CARDS ***"
            for each, held in record.cards.items():
                yield f"{called[each]} : Card dealt to a spot {cards(held)}"
        elif kind == "street":
            yield street_line(record.boards[0], amount)
        else:
            said = "All-in {0}" if detail.get("all_in") and kind in ("call", "bet") else words[kind]
            yield f"{called[name]} : {said.format(dollars(amount), dollars(detail.get('to', 0)))}"
    yield from (f"{called[name]} : Hand result {dollars(won)}" for name, won in record.won.items())
    yield from ("*** SUMMARY ***", f"Total Pot({dollars(record.pot)})")


# English, Spanish and Portuguese.
_TRANSLATIONS = [
    (r"PokerStars Hand #(\d+)", r"Mano n.º \1 de PokerStars", r"Mão PokerStars #\1"),
    (r"^Table '", "Mesa '", "Mesa '"),
    ("Seat ", "Asiento ", "Lugar "),
    ("in chips", "en fichas", "em fichas"),
    ("posts the ante", "pone la apuesta inicial de", "coloca ante"),
    ("posts small blind", "pone la ciega pequeña", "paga o small blind"),
    ("posts big blind", "pone la ciega grande", "paga o big blind"),
    ("HOLE CARDS", "CARTAS DE MANO", "CARTAS DA MÃO"),
    (r"Dealt to Hero", "Repartidas a Hero", "Hero recebe"),
    (r"^(?!Uncalled)(.*): folds$", r"\1: se retira", r"\1: desiste"),
    (r": checks$", ": pasa", ": passa"),
    (r": calls \$", ": iguala $", ": iguala $"),
    (r": bets \$", ": apuesta $", ": aposta $"),
    (r": raises (\S+) to", r": sube \1 a", r": aumenta \1 para"),
    (" and is all-in", " y está all-in", " e está all-in"),
    (
        r"Uncalled bet (\S+) returned to",
        r"La apuesta no igualada \1 ha sido devuelta a",
        r"Aposta não-igualada \1 voltou para",
    ),
    (r": shows \[", ": muestra [", ": mostra ["),
    (r" collected (\S+) from pot", r" se lleva \1 del bote", r" recebeu \1 do pote"),
    (' said, "', ' dijo, "', ' disse, "'),
    ("SUMMARY", "RESUMEN", "SUMÁRIO"),
    (r"Total pot (\S+) \| Rake", r"Bote total \1 | Comisión", r"Total pote \1 | comissão"),
    (r"^Board", "Comunitarias", "Mesa"),
    (r" showed \[", " mostró [", " mostrou ["),
    (r" won \(", " ganó (", " ganhou ("),
]


def translated(column, record):
    text = "\n".join(line for line in pokerstars(record) if "wow" not in line)
    for row in _TRANSLATIONS:
        text = re.sub(row[0], row[column], text, flags=re.M)
    return [text]
