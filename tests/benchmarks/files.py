"""How long the largest sample files take to read, and how much memory that needs."""

import tracemalloc
from statistics import median

from storage.files import sheets
from tests.benchmarks.timing import timed
from tests.sheet_files import SAMPLES

RUNS = 7


def measured(path):
    """Memory is what Python allocates at the peak, with the file's own bytes."""
    data = path.read_bytes()
    first, *later = (timed(sheets.read, path.name, data) for _ in range(RUNS + 1))
    tracemalloc.start()
    found = sheets.read(path.name, data)
    peak = tracemalloc.get_traced_memory()[1] + len(data)
    tracemalloc.stop()
    assert found.items if path.suffix == ".eqp" else found.sheet.weapons
    times = f"first {first:.0f} ms, then median {median(later):.0f} ms"
    return f"{len(data) / 1000:,.0f} KB: {times}, peak {peak / 1e6:.1f} MB"


if __name__ == "__main__":
    if not SAMPLES:
        print("Reading files: skipped, because ENFILADE_SAMPLE_SHEETS is not set")
        raise SystemExit
    for suffix in (".gcs", ".gca5", ".eqp"):
        print(f"The largest {suffix},", measured(max(SAMPLES.glob(f"*{suffix}"), key=lambda path: path.stat().st_size)))
