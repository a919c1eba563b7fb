import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.poker.core.card_reader import read_cards, read_ranks
from service.poker.core.cards import card_name, ranks_text
from service.poker.core.errors import InputError
from service.poker.core.variants import Game
from service.poker.holdem.ranges.reader import read_player


@pytest.mark.parametrize(
    "text",
    [
        "AsTd", "As Td", "As,Td", "[As Td]", "as10D", " A s  10 d ", "As-Td", "A♠10♦", "A♤T♢",
        "A♠\ufe0f T♦\ufe0f", "As\u00a0Td", "\ufeffAs\u200bTd\n", "\uff21\uff53Td",
    ],
)  # fmt: skip
def test_cards_read_alike_however_they_are_typed(text):
    assert [card_name(card) for card in read_cards(text)] == ["As", "Td"]


@pytest.mark.parametrize(
    ("text", "named"), [("As1c", "1c"), ("AsKx", "Kx"), ("AsK", "K"), ("11s", "11")]
)
def test_what_is_not_a_card_is_refused_by_name(text, named):
    with pytest.raises(InputError, match=f"'{named}' is not a card"):
        read_cards(text)


@pytest.mark.parametrize("text", ["AKQ102", "akqt2", "A K Q 10 2", "A-K-Q-10-2", "2,10,Q,K,A"])
def test_ranks_read_alike_however_they_are_typed(text):
    assert ranks_text(read_ranks(text)) == "AKQT2"


PIECES = [*"AKT9652shdcox+-:@%[]/.,; \n", "10", "AA", "AKs", "0.5", "[50]", "[/50]", "random", "♠"]


@given(
    st.sets(st.sampled_from(["AA", "77", "AKs", "T9s", "KQo", "86o", "Jh7d"]), min_size=1),
    st.data(),
)
def test_sound_entries_are_read_whatever_stands_between_them(entries, data):
    separators = st.sampled_from([",", ", ", " ", ";", "\r\n", " , ", "\t"])
    text = "".join(entry + data.draw(separators) for entry in sorted(entries))
    sizes = {"s": 4, "o": 12, "d": 1}
    assert len(read_player(text, Game.HOLDEM)) == sum(sizes.get(each[-1], 6) for each in entries)


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)), st.sampled_from(Game))
def test_any_text_is_read_as_a_range_or_refused_briefly(text, game):
    try:
        hands, refusal = read_player(text, game), ""
    except InputError as error:
        hands, refusal = None, error.detail
    assert 0 < len(refusal) < 300 if hands is None else (hands.weights > 0).all()
