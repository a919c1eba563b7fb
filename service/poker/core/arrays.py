"""Array types. Each names the layout that a kernel is compiled for, and needs no Numba."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Ints = Annotated[NDArray[np.int64], "int64[::1]"]
IntRows = Annotated[NDArray[np.int64], "int64[:, ::1]"]
Floats = Annotated[NDArray[np.float64], "float64[::1]"]
FloatRows = Annotated[NDArray[np.float64], "float64[:, ::1]"]
FloatBlocks = Annotated[NDArray[np.float64], "float64[:, :, ::1]"]
Singles = Annotated[Array, "float32[::1]"]
SingleRows = Annotated[Array, "float32[:, ::1]"]
Places = Annotated[Array, "uint32[::1]"]  # unsigned, so that Numba need not look for negatives
Shorts = Annotated[Array, "uint16[::1]"]
ShortRows = Annotated[Array, "uint16[:, ::1]"]
Bytes = Annotated[Array, "uint8[::1]"]
ByteRows = Annotated[Array, "uint8[:, ::1]"]
Int32Rows = Annotated[Array, "int32[:, ::1]"]
