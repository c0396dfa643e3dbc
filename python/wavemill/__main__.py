"""python -m wavemill problem.json: tunes a problem in the T1 format."""

import argparse
import sys
from pathlib import Path

from . import TuningError, tune
from ._tuning import t1


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m wavemill", description="Tunes a problem in the T1 format.")
    parser.add_argument("problem", type=Path, help="its JSON file")
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="those of `make matrix`, such as REPEAT=3")
    parser.add_argument("--search", type=int, metavar="N", help="try at most N points, whatever the file's Budget")
    parser.add_argument("--reference", metavar="FILE", help="code that computes the expected results")
    parser.add_argument("--work", default="tuning", metavar="FOLDER", help="for rows and binaries; default tuning")
    parser.add_argument("--t4", metavar="FILE", help="write the results there, in the T4 format")
    given = parser.parse_intermixed_args()
    if not all("=" in word for word in given.settings):
        parser.error("a setting is NAME=VALUE, and there is one problem")
    try:
        fields = t1.fields_of(given.problem) | ({"search": given.search} if given.search is not None else {})
        settings = dict(word.split("=", 1) for word in given.settings)
        result = tune(**fields, reference=given.reference, work=given.work, settings=settings)
        print(result)
        if given.t4:
            Path(given.t4).write_text(result.t4(), encoding="utf-8")
    except (TuningError, ValueError, TypeError, OSError) as error:
        print(f"wavemill: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
