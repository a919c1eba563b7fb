"""The value of each option at one point of a hand: for delta odds, the review, drills and play."""
