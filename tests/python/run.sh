#!/bin/sh
# run.sh test|lint: installs the Python module and its tools in a new virtual environment, and runs its
# tests, or its linter and type checks. The environment sees an installed PyTorch or CuPy.
set -eu
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv --system-site-packages "$scratch"
python=$scratch/bin/python
export PYTHONDONTWRITEBYTECODE=1

if [ "${1:-}" = lint ]; then
    "$python" -m pip install -q numpy mypy ruff
    "$python" -m ruff check --no-cache .
    "$python" -m ruff format --no-cache --check .
    "$python" -m mypy --cache-dir "$scratch/mypy" python/wavemill gen runners benchmarks
else
    # Without a card, nothing could run the CUDA kernels, which take longest to compile.
    nvidia-smi -L >/dev/null 2>&1 || export WAVEMILL_CUDA="${WAVEMILL_CUDA:-0}"
    "$python" -m pip install -q ".[test]"
    "$python" -m pytest -qq -p no:cacheprovider tests/python
fi
