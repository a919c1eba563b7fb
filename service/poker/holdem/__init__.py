"""Hold'em and short deck: draws, flops, outs, ranges and equity."""
