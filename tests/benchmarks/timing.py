import gc
from statistics import median
from time import perf_counter


def timed(job, *arguments):
    began = perf_counter()
    job(*arguments)
    return (perf_counter() - began) * 1000


def summed_up(times):
    return f"median {median(times):.2f} ms, 99th percentile {sorted(times)[len(times) * 99 // 100]:.2f} ms"


def milliseconds(scene, command, runs):
    """Each run starts from the same game, and the first is thrown away."""
    start, times = scene.game, []
    gc.freeze()  # As the bot does.
    gc.set_threshold(10_000)
    for _ in range(runs + 1):
        scene.game = start
        times.append(timed(command, scene))
    return summed_up(times[1:])
