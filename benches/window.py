"""Measures the real window under Xvfb: first frame, idle CPU, and memory at rest and in playback.

    cargo build --release --bins --examples && python3 benches/window.py [MINUTES]
"""

import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = Path(__file__).parent.parent / "target" / "release"
ARCLAB = RELEASE / "arclab"
# Four pixels of the start's red, as the frame buffer holds them.
RED = b"\x4d\x48\xe5\x00" * 4
STARTS = 9
IDLE_SECONDS = 20


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def wait_for(screen: mmap.mmap, red: bool) -> None:
    deadline = time.perf_counter() + 20
    while any(screen.find(pixels, 0) >= 0 for pixels in (RED, RED.replace(b"\x00", b"\xff"))) != red:
        if time.perf_counter() > deadline:
            sys.exit("the start never appeared, or never left")
        time.sleep(0.003)


def first_frame(screen: mmap.mmap) -> float:
    wait_for(screen, red=False)
    began = time.perf_counter()
    with running(ARCLAB):
        wait_for(screen, red=True)
        return time.perf_counter() - began


def measure(screen: mmap.mmap, minutes: int) -> None:
    starts = [1e3 * first_frame(screen) for _ in range(STARTS)]
    print(f"first frame: {starts[0]:.0f} ms with no shader cache, median {statistics.median(starts):.0f} ms")
    with running(RELEASE / "examples" / "empty_window") as empty:
        time.sleep(3)
        print(f"empty window: {megabytes(empty.pid):.1f} MB")
    with running(ARCLAB) as app:
        time.sleep(3)
        before = cpu_seconds(app.pid)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(app.pid) - before) / IDLE_SECONDS
        print(f"at rest: {megabytes(app.pid):.1f} MB, {share:.1%} of a core")
    with running(ARCLAB, "--view", "arrow") as app:
        for minute in range(1, minutes + 1):
            time.sleep(60)
            print(f"after {minute} min of playback: {megabytes(app.pid):.1f} MB", flush=True)


def main() -> None:
    print(f"binary: {ARCLAB.stat().st_size / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder:
        with running("Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0", "1280x800x24") as server:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            os.environ.update(DISPLAY=display, XDG_CONFIG_HOME=folder, XDG_CACHE_HOME=folder)
            with open(Path(folder) / "Xvfb_screen0", "rb") as buffer:
                screen = mmap.mmap(buffer.fileno(), 0, prot=mmap.PROT_READ)
                measure(screen, int(sys.argv[1]) if len(sys.argv) > 1 else 10)


if __name__ == "__main__":
    main()
