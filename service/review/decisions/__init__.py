"""Each call and fold: its price, the ranges that it faced, its value and its grade."""
