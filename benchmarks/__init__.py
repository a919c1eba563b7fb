"""Speed and memory targets, each beside a peer or a baseline measured in the same run."""
