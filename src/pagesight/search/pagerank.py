"""PageRank by power iteration over a sparse matrix (Brin and Page, 1998)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

DAMPING = 0.85
# The total change of all ranks in one step, below which the order has long settled.
TOLERANCE = 1e-10
# The change shrinks by the damping factor at least, so the tolerance is met within 150 steps.
MAX_STEPS = 200


def pagerank(links: pa.Table, pages: pa.Array | pa.ChunkedArray | None = None) -> pa.Table:
    """Columns `url` and `pagerank`, which sums to 1, from the columns `url` and `target`.

    Numbers may stand for the URLs. The nodes are `pages`, else every URL in `links`. A link counts once, and not at
    all if it leaves the nodes or points to its own page. A page without links shares its rank among all.
    """
    ends = links["url"], links["target"].cast(links["url"].type)
    nodes = pa.chunked_array(ends[0].chunks + ends[1].chunks, ends[0].type) if pages is None else pages
    urls = pc.unique(nodes.cast(ends[0].type)).drop_null()
    sources, targets = (pc.index_in(end, urls).fill_null(-1).to_numpy() for end in ends)
    kept = (sources >= 0) & (targets >= 0) & (sources != targets)
    return pa.table({"url": urls, "pagerank": _iterate(sources[kept], targets[kept], len(urls))})


def _iterate(sources: NDArray[np.int32], targets: NDArray[np.int32], count: int) -> NDArray[np.float64]:
    from scipy.sparse import csr_array

    if not count:
        return np.zeros(0)
    # Building the matrix sums repeated links into one entry.
    shares = csr_array((np.ones(len(sources)), (targets, sources)), shape=(count, count))
    out_degree = np.bincount(shares.indices, minlength=count)
    shares.data = DAMPING / out_degree[shares.indices]
    ranks: NDArray[np.float64] = np.full(count, 1 / count)
    for _ in range(MAX_STEPS):
        passed = shares @ ranks
        previous, ranks = ranks, passed + (1 - passed.sum()) / count
        if np.abs(ranks - previous).sum() < TOLERANCE:
            break
    return ranks
