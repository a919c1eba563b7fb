import numba
import numpy as np
import pytest

from service.poker.core.duos import duo_at, put_duo


@numba.njit(boundscheck=True)
def add_row(rows, source, target):
    put_duo(rows, target, duo_at(rows, source) + duo_at(rows, 0))


def test_a_duo_is_both_columns_of_a_row():
    rows = np.array([[1.0, 2], [10, 20], [0, 0]])
    add_row(rows, 1, 2)
    assert rows[2].tolist() == [11, 22]


@pytest.mark.parametrize(("source", "target"), [(3, 0), (0, 3), (-1, 0)])
def test_rows_obey_the_bounds_checks(source, target):
    with pytest.raises(IndexError):
        add_row(np.zeros((3, 2)), source, target)
