"""A plain solver from any street: a tree of objects, and a matrix for each showdown.

It shares no code with the service. Ranges map a pair of cards to a weight.
"""

from itertools import product

import numpy as np

from tests.support import twins


class PlainSolver:
    def __init__(self, board, ranges, pot, stack, bets, rake=(0, 0), variant=twins.HOLDEM):
        self.pot, self.stack, self.bets, self.rake = pot, stack, bets, rake
        self.weights = [np.array(list(each.values()), np.float32) for each in ranges]
        first, second = ranges
        self.apart = np.array([[not {*a} & {*b} for b in second] for a in first], np.float32)
        # A table has an axis for each card to come, of length 1 until that card is dealt.
        cards = [card for card in variant.deck if card not in board]
        self.cards, self.to_come, self.edges = len(cards), 5 - len(board), {}
        self.live = [
            np.array([[card not in hand for hand in own] for card in cards], np.float32)
            for own in ranges
        ]
        runouts = product(cards, repeat=self.to_come)
        edges = [self._edges(frozenset([*board, *each]), ranges, variant) for each in runouts]
        self.edge = np.array(edges, np.float32).reshape(*self._boards(0), *self.apart.shape)
        self.root, self.iterations = self._choice(0, 0, 0, -1, self.to_come), 0

    def _boards(self, to_come):
        return [self.cards] * (self.to_come - to_come) + [1] * to_come

    def _edges(self, board, ranges, variant):
        """1 where the first player's hand wins, and -1 where it loses."""
        if len(board) < 5 or board in self.edges:
            return self.edges.get(board, 0 * self.apart)
        scores = [
            [(-1,) if {*hand} & {*board} else twins.score([*hand, *board], variant) for hand in own]
            for own in ranges
        ]
        rising = sorted(scores[0] + scores[1])
        first, second = (np.array(list(map(rising.index, own))) for own in scores)
        return self.edges.setdefault(board, np.sign(first[:, None] - second) * self.apart)

    def _choice(self, player, mine, theirs, raises, to_come):
        children = [{"kind": "fold", "player": player, "put": mine}] * (theirs > mine)
        if theirs > mine or player:
            children.append(self._street_end(theirs, to_come))
        else:
            children.append(self._choice(1, mine, mine, -1, to_come))
        shares = [0.6] * (raises < 2) if theirs > mine else self.bets
        sizes = (max(theirs - mine, share * (self.pot + 2 * theirs)) for share in shares)
        for total in sorted({min(self.stack, theirs + size) for size in sizes} - {theirs}):
            children.append(self._choice(1 - player, theirs, total, raises + 1, to_come))
        shape = len(children), *self._boards(to_come), len(self.weights[player])
        regrets, average = np.zeros((2, *shape), np.float32)
        return {
            "kind": "choice",
            "player": player,
            "children": children,
            "regrets": regrets,
            "average": average,
        }

    def _street_end(self, put, to_come):
        if not to_come:
            return {"kind": "showdown", "put": put}
        goes_on = put < self.stack
        left = to_come - 1
        child = self._choice(0, put, put, -1, left) if goes_on else self._street_end(put, left)
        return {"kind": "deal", "child": child, "axis": self.to_come - to_come, "left": left}

    def _walk(self, node, player, reach, mode):
        if node["kind"] == "deal":
            axis, shape = node["axis"], (self.cards, *[1] * node["left"], -1)
            reach = reach * self.live[1 - player].reshape(shape)
            if axis:  # the river is not the turn again
                reach = reach * (1 - np.eye(self.cards, dtype=np.float32))[..., None]
            values = self._walk(node["child"], player, reach, mode)
            values = (values * self.live[player].reshape(shape)).sum(axis=axis, keepdims=True)
            return values / (self.cards - axis - 4)
        if node["kind"] != "choice":
            whole = self.pot + 2 * node["put"]
            prize = whole - min(self.rake[0] * whole, self.rake[1])
            met = reach @ (self.apart if player else self.apart.T)
            if node["kind"] == "fold":
                return met * (prize * (node["player"] != player) - node["put"])
            edge = (
                -(reach[..., None, :] @ self.edge)[..., 0, :]
                if player
                else (self.edge @ reach[..., None])[..., 0]
            )
            return met * (prize / 2 - node["put"]) + edge * prize / 2
        play = np.maximum(node["regrets" if mode == "learn" else "average"], 1e-12)
        play /= play.sum(axis=0)
        if node["player"] != player:
            if mode == "learn":
                node["average"] += self.iterations**3 * reach * play
            pairs = zip(node["children"], play, strict=True)
            return sum(self._walk(child, player, reach * share, mode) for child, share in pairs)
        values = np.array([self._walk(child, player, reach, mode) for child in node["children"]])
        value = values.max(axis=0) if mode == "exploit" else (play * values).sum(axis=0)
        if mode == "learn":
            power = self.iterations**1.5
            node["regrets"] += values - value
            node["regrets"] *= np.where(node["regrets"] > 0, power / (power + 1), 0.5)
        return value

    def values(self, mode="follow"):
        deals = self.weights[0] @ self.apart @ self.weights[1]
        reach = [each.reshape(*self._boards(self.to_come), -1) for each in self.weights]
        return [
            float(self._walk(self.root, p, reach[1 - p], mode).ravel() @ self.weights[p] / deals)
            for p in range(2)
        ]

    def solve(self, target):
        """Return both players' values."""
        while True:
            for _ in range(10):
                self.iterations += 1
                self.values("learn")
            if sum(self.values("exploit")) - sum(self.values()) <= 2 * target * self.pot:
                return self.values()
