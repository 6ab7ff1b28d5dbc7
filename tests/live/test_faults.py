import subprocess
import sys

from tests.live import processes
from tests.support import ROOT


def test_no_fault_harms_an_acknowledged_answer():
    """The short form of `make faults`."""
    processes.need_services()
    options = ["--submissions", "350", "--faults", "7", "--outage", "0.5"]
    command = [sys.executable, "-m", "benchmarks.faults", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "350 acknowledged. Harmed: none" in done.stdout, done.stdout + done.stderr
    assert done.stdout.count("× 1") == 7
