"""A damaged hand is skipped or has the same nets, and never touches its neighbours."""

import random
from collections import Counter

import pytest

from service.histories.reading import Skipped
from service.histories.settlement import Played
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import (
    damage,
    first_hand,
    history,
    move_a_line,
    nets_of,
    read,
    varied_hand,
)


def nets_by_name(played):
    return {name: net for name, net in zip(played.players, played.net, strict=True) if net}


def between_sound_hands(lines, room):
    """Return what is read of the lines, once the hands around them are seen to be whole."""
    records = [varied_hand(number, room) for number in (999_998, 999_999)]
    before, after = (rooms.write(record, room) for record in records)
    hands = read(rooms.join([before, "\n".join(lines) + "\n\n", after], room))
    first, *middle, last = hands[:: -1 if room == "pokernow" else 1]
    assert [first.net, last.net] == list(map(nets_of, records))
    assert first.cards == read(rooms.join([before], room), first.hand.hero)[0].cards
    return middle


@pytest.mark.slow
@pytest.mark.parametrize("room", rooms.FORMATS)
def test_a_line_lost_doubled_or_swapped_gives_a_skip_or_the_same_nets(room):
    rng, outcomes, wrong = random.Random(room), Counter(), []
    for number in range(1, 801):
        record = varied_hand(number % 300 + 1, room)
        lines = rooms.write(record, room).strip().split("\n")
        [sound] = between_sound_hands(lines, room)
        change = move_a_line(lines, rng)
        hands = between_sound_hands(lines, room)
        assert hands, change
        for played in hands:
            outcomes[type(played)] += 1
            if isinstance(played, Played) and nets_by_name(played) != nets_by_name(sound):
                wrong.append((record.number, *change))
    assert wrong == []
    assert min(outcomes[Played], outcomes[Skipped]) > 20


@pytest.mark.slow
@pytest.mark.parametrize("room", rooms.FORMATS)
def test_any_damage_leaves_a_hand_that_balances_or_a_skip(room):
    rng = random.Random(room)
    for number in range(1, 601):
        lines = rooms.write(varied_hand(number % 200, room), room).strip().split("\n")
        for _ in range(rng.randint(1, 3)):
            damage(lines, rng) if lines else None
        sound = rooms.write(varied_hand(999_999, room), room)
        hands = read(rooms.join(["\n".join(lines) + "\n\n", sound], room))
        sound_ones = [played for played in hands if isinstance(played, Played)]
        assert any("999999" in played.hand.id for played in sound_ones)
        for played in sound_ones:
            assert played.pot == played.rake + sum(played.won) or played.hand.sold_their_share
            assert all(map(int.__le__, played.put_in, map(played.hand.stacks.get, played.players)))


def test_a_board_that_differs_from_the_summarys_is_skipped():
    record = first_hand(lambda each: len(each.boards[0]) == 5 and "2c" not in each.boards[0])
    head, _, summary = rooms.write(record).partition("Board [")
    [skipped] = read(f"{head}Board [2c{summary[2:]}")
    assert "board in its summary" in skipped.detail


def test_a_stray_byte_changes_no_currency_and_no_name():
    text = history(range(1, 4), "winamax").replace("Hero", "Zoé")
    hands = read(text.encode().replace(b"Lyra", b"Ly\xffra", 1))
    assert [(played.hand.currency, played.hand.hero) for played in hands] == [("EUR", "Zoé")] * 3


def test_utf_16_that_is_cut_inside_a_character_costs_its_last_hand():
    *sound, last = read((history([1, 2]) + history([3])[:200]).encode("utf-16")[:-1])
    assert [played.net for played in sound] == [nets_of(deal_hand(number)) for number in (1, 2)]
    assert last.code == "incomplete"


def test_a_long_file_with_cr_line_ends_is_never_cut_inside_a_character():
    hands = read(history(range(1, 400), "winamax").replace("\n", "\r"))
    assert [played.hand.currency for played in hands] == ["EUR"] * 399


@pytest.mark.parametrize("room", rooms.FORMATS)
def test_a_hand_that_is_cut_after_any_line_is_read_or_skipped(room):
    lines = rooms.write(varied_hand(5, room), room).strip().split("\n")
    for kept in range(1, len(lines)):
        for hand in read(rooms.join(["\n".join(lines[:kept])], room)):
            assert isinstance(hand, Skipped) or hand.net == nets_of(varied_hand(5, room))
