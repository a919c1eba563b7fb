"""A plain solver for the turn and the river: a tree of objects, and a matrix for each showdown.

It shares no code with the service. Ranges map a pair of cards to a weight.
"""

import numpy as np

from tests.support import twins


class PlainSolver:
    def __init__(self, board, ranges, pot, stack, bets, rake=(0, 0), variant=twins.HOLDEM):
        self.pot, self.stack, self.bets, self.rake = pot, stack, bets, rake
        self.weights = [np.array(list(each.values()), np.float32) for each in ranges]
        first, second = ranges
        self.apart = np.array([[not {*a} & {*b} for b in second] for a in first], np.float32)
        boards = [[*board, card] for card in variant.deck if card not in board]
        self.is_turn = len(board) == 4
        boards = boards if self.is_turn else [board]
        self.chance = 1 / (len(boards) - 4) if self.is_turn else 1
        self.live = [
            np.array([[not {*hand} & {*each} for hand in own] for each in boards], np.float32)
            for own in ranges
        ]
        self.edge = np.array([self._edges(each, ranges, variant) for each in boards], np.float32)
        self.root, self.iterations = self._choice(0, 0, 0, -1, self.is_turn), 0

    def _edges(self, board, ranges, variant):
        """1 where the first player's hand wins, and -1 where it loses."""
        scores = [
            [(-1,) if {*hand} & {*board} else twins.score([*hand, *board], variant) for hand in own]
            for own in ranges
        ]
        rising = sorted(scores[0] + scores[1])
        first, second = (np.array(list(map(rising.index, own))) for own in scores)
        return np.sign(first[:, None] - second) * self.apart

    def _choice(self, player, mine, theirs, raises, on_turn):
        children = [{"kind": "fold", "player": player, "put": mine}] * (theirs > mine)
        if theirs > mine or player:
            children.append(self._street_end(theirs, on_turn))
        else:
            children.append(self._choice(1, mine, mine, -1, on_turn))
        shares = [0.6] * (raises < 2) if theirs > mine else self.bets
        sizes = (max(theirs - mine, share * (self.pot + 2 * theirs)) for share in shares)
        for total in sorted({min(self.stack, theirs + size) for size in sizes} - {theirs}):
            children.append(self._choice(1 - player, theirs, total, raises + 1, on_turn))
        shape = len(children), 1 if on_turn else len(self.edge), len(self.weights[player])
        regrets, average = np.zeros((2, *shape), np.float32)
        return {
            "kind": "choice",
            "player": player,
            "children": children,
            "regrets": regrets,
            "average": average,
        }

    def _street_end(self, put, on_turn):
        if not on_turn:
            return {"kind": "showdown", "put": put}
        goes_on = put < self.stack
        river = self._choice(0, put, put, -1, False) if goes_on else self._street_end(put, False)
        return {"kind": "deal", "child": river}

    def _walk(self, node, player, reach, mode):
        if node["kind"] == "deal":
            values = self._walk(node["child"], player, reach * self.live[1 - player], mode)
            return (values * self.live[player]).sum(axis=0, keepdims=True) * self.chance
        if node["kind"] != "choice":
            whole = self.pot + 2 * node["put"]
            prize = whole - min(self.rake[0] * whole, self.rake[1])
            met = reach @ (self.apart if player else self.apart.T)
            if node["kind"] == "fold":
                return met * (prize * (node["player"] != player) - node["put"])
            edge = (
                -(reach[:, None] @ self.edge)[:, 0]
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
        return [
            float(
                self._walk(self.root, p, self.weights[1 - p][None], mode)[0]
                @ self.weights[p]
                / deals
            )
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
