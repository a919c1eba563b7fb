"""Prices, pots, rake, the ledger of a draw and prize equity. No cards."""
