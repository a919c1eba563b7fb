"""Independent twins of the maths, and real servers to test against."""
