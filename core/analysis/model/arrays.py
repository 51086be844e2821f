"""Array routines that numpy lacks, or is slow at for thousands of tiny inputs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]

_CHUNK = 2048  # Rows handled at a time: few enough to stay in the processor's cache.


def places(ordered: Ints, wanted: ArrayLike) -> Ints:
    """Where each wanted id stands among sorted ids. One that is absent stands after the last."""
    ids = np.asarray(wanted, np.int64)
    near = ordered.searchsorted(ids)
    if len(ordered):
        near[ordered.take(near, mode="clip") != ids] = len(ordered)
    return near


def paired_dots(left: Floats, rows: Ints, right: Floats, columns: Ints) -> Floats:
    """`(left @ right.T)[rows, columns]`, without the whole product."""
    dots = np.empty(len(rows))
    for start in range(0, len(rows), _CHUNK):
        part = slice(start, start + _CHUNK)
        dots[part] = np.einsum("ij,ij->i", left.take(rows[part], 0), right.take(columns[part], 0))
    return dots


def outers(rows: Floats) -> Floats:
    """Each row times its own transpose."""
    return np.asarray(np.einsum("ni,nj->nij", rows, rows))


def diagonals(matrices: Floats) -> Floats:
    return matrices.diagonal(axis1=1, axis2=2)


def inverses(matrices: Floats, diagonal: Floats) -> Floats:
    """Invert each matrix plus the diagonal, which must be positive definite. Overwrites them."""
    count, size, _ = matrices.shape
    matrices += np.diag(diagonal)
    if size > 8 or count < 100:
        return np.linalg.inv(matrices).astype(float, copy=False)
    # Gauss-Jordan on many at once: LAPACK's cost for each call would outweigh so small a matrix.
    for start in range(0, count, _CHUNK):
        swept = matrices[start : start + _CHUNK].transpose(1, 2, 0).copy()
        for pivot in range(size):
            scale = 1 / swept[pivot, pivot]
            row = swept[pivot] * scale
            swept -= swept[pivot, :, None] * row
            swept[pivot] = swept[:, pivot] = row
            swept[pivot, pivot] = -scale
        matrices[start : start + _CHUNK] = -swept.transpose(2, 0, 1)
    return matrices
