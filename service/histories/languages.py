"""The words of PokerStars' format in each language. Every field is a regular expression."""

from typing import NamedTuple


class Language(NamedTuple):
    hand: str  # the start of the first line, with the group `id`
    tournament: str
    play_money: str
    seat: str
    in_chips: str
    small_blind: str
    big_blind: str
    both_blinds: str
    ante: str
    deal: str
    dealt: str  # up to the cards, with the group `name`
    folds: str
    checks: str
    calls: str
    bets: str
    raises: str
    to: str
    uncalled: str
    returned: str
    shows: str
    collected: str
    cashed_out: str
    said: str
    beside_the_pot: str  # lines with a number that move no chips in this hand
    cancelled: str
    summary: str
    total: str
    board: str
    showed: str
    won: str


ENGLISH = Language(
    hand=r"Poker[A-Z][a-z]{2,9} (?:[A-Z][a-z]{1,9} ){0,2}(?:Hand|Game) "
    r"#(?P<id>[A-Z]{0,3}\d{1,30}):",
    tournament="Tournament",
    play_money="Play Money",
    seat="Seat",
    in_chips="in chips",
    small_blind="posts (?:the |a )?small blind(?: of)?",
    big_blind="posts (?:the |a )?big blind(?: of)?",
    both_blinds="posts small (?:&|and) big blinds",
    ante="posts (?:the |an? )?(?:ante|bomb pot)(?: of)?",
    deal="HOLE CARDS|PRE-FLOP",
    dealt="Dealt to (?P<name>.+)",
    folds="folds",
    checks="checks",
    calls="calls",
    bets="bets",
    raises="raises",
    to="to",
    uncalled="Uncalled bet",
    returned="returned to",
    shows="shows|mucks",
    collected="collected",
    cashed_out="cashed out the hand for",
    said="said",
    beside_the_pot=r"finished |joins |re-?buys|takes the add-on|Table deposit|adds |was removed"
    r"|wins (?:the tournament|an? |.*(?:bounty|eliminating))|has \d+ seconds|.*split the .* bounty",
    cancelled="Hand (?:was )?cancell?ed",
    summary="SUMMARY",
    total="Total pot",
    board="Board",
    showed="showed|mucked",
    won="won",
)
SPANISH = Language(
    hand=r"Mano (?:de [^\n\d]{0,30})?(?:n\. ?[º°o]|#) ?(?P<id>\d{1,30})[^\n:]{0,60}:",
    tournament="Torneo",
    play_money="[Dd]inero ficticio",
    seat="Asiento",
    in_chips="en fichas",
    small_blind="pone la ciega pequeña",
    big_blind="pone la ciega grande",
    both_blinds="pone las? ciegas? pequeña y (?:la )?grande",
    ante="pone (?:el |un |la )?(?:ante|apuesta inicial)(?: de)?",
    deal="CARTAS DE MANO",
    dealt="Repartidas a (?P<name>.+)",
    folds="se retira",
    checks="pasa",
    calls="iguala",
    bets="apuesta",
    raises="sube",
    to="a",
    uncalled="La apuesta no igualada",
    returned="ha sido devuelta a",
    shows="muestra|descarta",
    collected="se lleva",
    cashed_out="ha (?:retirado|cobrado|hecho cash ?out)[^\\d]{0,30}",
    said="dijo|ha dicho",
    beside_the_pot=r".*(?:torneo|recompensa|elimina|recompra|asiento|mesa)",
    cancelled="Mano cancelada",
    summary="RESUMEN",
    total="Bote total",
    board="Comunitarias",
    showed="mostró|muestra|descartó",
    won="ganó",
)
PORTUGUESE = Language(
    hand=r"Mão (?:Zoom |d[eoa] )?PokerStars[^\n\d]{0,25}(?P<id>\d{1,30}):",
    tournament="Torneio",
    play_money="[Dd]inheiro [Ff]ictício",
    seat="Lugar",
    in_chips="em fichas",
    small_blind="paga o small blind",
    big_blind="paga o big blind",
    both_blinds="paga os? small (?:&|e) (?:o )?big blinds?",
    ante="coloca (?:o )?ante",
    deal="CARTAS DA MÃO",
    dealt="(?P<name>.+) recebe",
    folds="desiste",
    checks="passa",
    calls="iguala",
    bets="aposta",
    raises="aumenta",
    to="para",
    uncalled="Aposta não-igualada",
    returned="voltou para",
    shows="mostra|escondeu as cartas",
    collected="recebeu",
    cashed_out="fez cash ?out[^\\d]{0,30}",
    said="disse",
    beside_the_pot=r".*(?:torneio|[Bb]ounty|recompensa|elimina|re-?buy|recompra|add-on|lugar|mesa)",
    cancelled="Mão cancelada",
    summary="SUMÁRIO",
    total="Total (?:do )?pote",
    board="Mesa|Board",
    showed="mostrou|escondeu as cartas",
    won="ganhou",
)
LANGUAGES = (ENGLISH, SPANISH, PORTUGUESE)
