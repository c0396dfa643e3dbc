"""Runs wavemill's commands in a work folder."""

import codecs
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

# An installed module has its own copy of the tree; a checkout is one.
PREFIX = Path(__file__).parents[1] / "farm"
ROOT = PREFIX / "share/wavemill" if PREFIX.exists() else Path(__file__).parents[3]
FROM_MAKE = re.compile(r"g?make(\[\d+\])?: \*\*\* (?:.*Error (\d+)$)?")
LINE_OF_MATRIX = re.compile(r"^(?:.*/matrix\.lua:\d+|wavemill): ")
CLEAR_LINE, WIDTH = "\x1b[K", 79


class TuningError(Exception):
    """A mistake in a call of tune(), a tool that is missing, or a run with no winner."""


def relay(stream: IO[bytes], shows: bool) -> list[str]:
    """Shows progress as it comes, and returns the last lines."""
    decoder, rest = codecs.getincrementaldecoder("utf-8")("replace"), ""
    lines: deque[str] = deque(maxlen=20)
    while chunk := os.read(stream.fileno(), 1 << 16):
        *whole, rest = (rest + decoder.decode(chunk)).split("\n")
        whole = [line.rpartition(CLEAR_LINE)[2] for line in whole]
        lines.extend(whole)
        _, is_passing, latest = rest.rpartition(CLEAR_LINE)
        rest = is_passing + latest
        clear = "\r" + " " * WIDTH + "\r" if is_interactive() else ""
        shown = [f"{clear}{line}\n" for line in whole if not FROM_MAKE.match(line) and "/matrix.lua:" not in line]
        if shows:
            print(*shown, clear + latest if is_passing else "", sep="", end="", file=sys.stderr, flush=True)
    return list(lines)


def is_interactive() -> bool:
    return "ipykernel" in sys.modules or sys.stderr.isatty()


@dataclass(frozen=True)
class Farm:
    work: Path
    settings: dict[str, str]

    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MFLAGS")}
        own = {"WAVEMILL_CWD": str(self.work), "PYTHON": sys.executable, "LANGUAGE": "en"}
        return inherited | own | {"WAVEMILL_TERMINAL": str(int(is_interactive()))}

    def require_tools(self, command: str) -> None:
        """Raises one error for all that the command lacks."""
        doctor = ["sh", str(ROOT / "setup/doctor.sh")]
        said = subprocess.run(doctor, env=self.environment() | self.settings, capture_output=True, text=True).stdout
        missing = re.findall(rf"^missing  (.*), for make {command}\b.*?: apt install ([^,\n]*)", said, re.MULTILINE)
        if missing:
            tools, packages = zip(*missing, strict=True)
            raise TuningError(f"wavemill needs {', '.join(tools)}: sudo apt install {' '.join(packages)}")

    def run(self, command: str, shows: bool = False, **settings: str) -> str:
        """What the command prints. Points that fail are no error, since their rows say so."""
        make = os.environ.get("MAKE", "make")
        if not shutil.which(make):
            self.require_tools("matrix")
        words = [f"{name}={value}" for name, value in (self.settings | settings).items()]
        words = [make, "--no-print-directory", "-s", "-j", "-C", str(ROOT), "-I", str(self.work), command, *words]
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as printed,
            subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=subprocess.PIPE,
                env=self.environment(),
                start_new_session=True,
            ) as process,
        ):
            assert process.stderr
            try:
                lines = relay(process.stderr, shows)
                process.wait()
            except BaseException:
                # The pipe ends once every process of the run has, and has given up its locks.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGINT)
                process.stderr.read()
                raise
            printed.seek(0)
            output = printed.read()
        statuses = [found[2] for found in map(FROM_MAKE.match, lines) if found]
        if process.returncode and (command != "matrix" or statuses != ["1"]):
            self.require_tools("plots" if command == "plots" else "matrix")
            own = [line for line in lines if not FROM_MAKE.match(line)] or lines or ["it was killed"]
            raise TuningError(LINE_OF_MATRIX.sub("", own[-1]))
        return output
