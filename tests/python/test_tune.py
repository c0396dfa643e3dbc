"""wavemill.tune and the T1 format, on the platform that this machine has."""

import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import wavemill

ROOT = Path(__file__).parents[2]
BESIDE = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path[1:]])}
SCALE = """
__global__ void scale(float *y, const float *x, float by, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n - SHORT; i += gridDim.x * blockDim.x)
        y[i] = by * x[i];
}"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    work = tmp_path_factory.mktemp("built")
    scale(work, params={"SHORT": 0, "THREADS": 32})
    return work / "build"


@pytest.fixture
def work(built, tmp_path):
    folder = tmp_path / "a 'folder' $(x)"
    shutil.copytree(built, folder / "build")
    return folder


def scale(work, **fields):
    usual = {
        "name": "scale",
        "params": {"SHORT": [0, 1], "THREADS": [32, 64, 128]},
        "where": lambda p: p.THREADS < 128,
        "block": lambda p: p.THREADS,
        "grid": 2,
        "args": [wavemill.output(np.float32, 100), wavemill.input("f32", 100), np.float32(3), np.int32(100)],
        "reference": lambda y, x, by, n: np.multiply(x, by, out=y),
        "time_limit_ms": 1,
        "cache": "warm",
    }
    return wavemill.tune(fields.pop("file", SCALE), work=work, **usual | fields)


def test_names_a_right_winner_and_resumes(work, capsys):
    result = scale(work)
    assert {(row["SHORT"], row["THREADS"]): row["status"] for row in result.rows} == {
        (0, 32): "ok",
        (0, 64): "ok",
        (1, 32): "wrong",
        (1, 64): "wrong",
    }
    fastest = min((row for row in result.rows if row["ms"]), key=lambda row: row["ms"])
    assert result.winners == [fastest]
    assert result.best == {"SHORT": 0, "THREADS": fastest["THREADS"]}
    assert f"-DTHREADS={fastest['THREADS']}" in str(result)
    assert "4 of 4 points to do" in capsys.readouterr().err
    assert scale(work).rows == result.rows
    assert "0 of 4 points to do" in capsys.readouterr().err
    assert [each["invalidity"] for each in json.loads(result.t4())["results"]].count("correctness") == 2
    if shutil.which("gnuplot"):
        assert result.charts[0].read_bytes().startswith(b"\x89PNG")
    with pytest.raises(wavemill.NoWinnerError, match="item") as raised:
        scale(work, reference=lambda y, x, by, n: np.add(x, by, out=y))
    assert {row["status"] for row in raised.value.result.rows} == {"wrong"}


def test_takes_each_kind_of_array(work, kind):
    x = np.arange(100, dtype=np.float32).reshape(10, 10)
    expected = wavemill.output(kind.put(x), expected=kind.put(3 * x.T.copy()))
    args = [expected, kind.put(x).T, np.float32(3), np.int32(100)]
    result = scale(work, args=args, reference=None, params={"SHORT": 0, "THREADS": 32})
    assert [(row["status"], row["checked_against"]) for row in result.rows] == [("ok", "expected")]


def test_searches_a_space_too_large_to_list(work):
    names = [f"P{i}" for i in range(12)]
    source = SCALE.replace("SHORT", "0 * (" + " + ".join(names) + ")")
    space = dict.fromkeys(names, range(10))
    result = scale(work, file=source, params=space, block=32, where=lambda p: p["P0"] == p.P1, search=3)
    assert len(result.rows) == 3
    assert all(row["P0"] == row["P1"] for row in result.rows)


def test_gives_functions_their_own_values_over_sizes_against_a_baseline(work):
    source = SCALE.replace("SHORT", "0").replace("by * x[i]", "by * x[i] * (HALF / HALF) + FLAG * 0")

    def reference(y, x, by, n, *, FLAG):
        y[:] = by * x + 0 * FLAG

    result = scale(
        work,
        file=source,
        params={"HALF": [2.0], "FLAG": [True]},
        sizes={"n": [10, 70]},
        where=lambda p: isinstance(p.HALF, float) and p.FLAG is True,
        block=32,
        args=lambda p: [wavemill.output("f32", p.n), np.arange(p.n, dtype=np.float32), np.float32(3), np.int32(p.n)],
        reference=reference,
        baseline={"file": SCALE, "flags": "-DSHORT=0", "block": 1, "grid": 1, "reference": None},
    )
    assert result.best == {"HALF": 2.0, "FLAG": True}
    assert [row["n"] for row in result.winners] == [10, 70]
    assert [row["status"] for row in result.rows] == ["ok"] * 4


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"args": [np.zeros(3), 5]}, TypeError, r"argument 2 is 5.*np.int32\(5\)"),
        ({"blok": 3}, wavemill.TuningError, r'^kernel has no field "blok".*block'),
        ({"block": lambda p: p.THREDS}, wavemill.TuningError, r"^block raised .* in line \d+: .*THREDS"),
        ({"file": "absent.cu"}, FileNotFoundError, "absent.cu"),
        ({"reference": lambda y, x, by, n: by * x}, wavemill.TuningError, "returned an array"),
        ({"compare": lambda found, expected: 0.5}, wavemill.TuningError, "returned 0.5, not True or False"),
        ({"args": [wavemill.output(float, 3)] * 4}, wavemill.TuningError, "^argument 1 is an output of f64"),
        ({"settings": {"M4": "absent"}}, wavemill.TuningError, "needs GNU m4: sudo apt install m4$"),
    ],
)
def test_names_the_mistake(work, fields, error, message):
    with pytest.raises(error, match=message):
        scale(work, **{"params": {"SHORT": 0, "THREADS": 32}} | fields)


def test_notices_an_edit_to_a_module_beside_the_script(work):
    script = "import sys, mine, test_tune\nprint(test_tune.scale('.', reference=mine.reference).best['SHORT'])"
    (work / "run.py").write_text(script)
    said = []
    for factor in ("by", "2 * by"):
        (work / "mine.py").write_text(f"def reference(y, x, by, n):\n    y[:] = {factor} * x\n")
        ran = subprocess.run([sys.executable, "-B", "run.py"], cwd=work, env=BESIDE, capture_output=True, text=True)
        said.append((ran.stdout, "NoWinnerError" in ran.stderr))
    assert said == [("0\n", False), ("", True)]


def test_stops_on_an_interrupt_and_goes_on(work):
    # A shell's background job starts with SIGINT ignored.
    script = "import signal, test_tune, time\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += f"test_tune.scale({str(work)!r}, reference=lambda *_: time.sleep(600))"
    with subprocess.Popen([sys.executable, "-c", script], env=BESIDE, stderr=subprocess.PIPE, text=True) as child:
        assert any("done in" in line for line in child.stderr)
        time.sleep(0.5)
        child.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in child.communicate(timeout=30)[1]
    assert scale(work).best["SHORT"] == 0


def test_runs_the_example(work, monkeypatch):
    monkeypatch.chdir(work)
    (work / "tuning").mkdir()
    (work / "build").rename(work / "tuning/build")
    result = runpy.run_path(str(ROOT / "examples/python/tune.py"))["result"]
    assert {row["status"] for row in result.rows} == {"ok"}


def t1_problem(folder, values="[32] + [2**i for i in range(6, 8)]"):
    (folder / "scale.cu").write_text(
        SCALE.replace("SHORT", "0").replace("by *", "by * bias[0] *").replace("__g", "__constant__ float bias[1];\n__g")
    )
    vector = {"Type": "float", "MemoryType": "Vector", "Size": "ProblemSize[0] + max(T) - 128"}
    problem = {
        "ConfigurationSpace": {
            "TuningParameters": [{"Name": "T", "Type": "int", "Values": values}],
            "Conditions": [{"Parameters": ["T"], "Expression": "T == 32 or T % 128 != 0"}],
        },
        "KernelSpecification": {
            "Language": "CUDA",
            "KernelName": "scale",
            "KernelFile": "scale.cu",
            "CompilerOptions": ["-std=c++11"],
            "LocalSize": {"X": "T"},
            "GlobalSize": {"X": "0"},
            "ProblemSize": [100],
            "GridDivX": ["T"],
            "Arguments": [
                vector | {"Name": "y", "AccessType": "WriteOnly"},
                vector | {"Name": "x", "FillType": "Constant", "FillValue": 2},
                {"Name": "bias", "Type": "float", "MemoryType": "Symbol", "Size": 1, "FillValue": 5},
                {"Type": "float", "MemoryType": "Scalar", "FillValue": 3},
                {"Type": "int32", "MemoryType": "Scalar", "FillValue": 100},
            ],
            "ReferenceArguments": [{"Name": "r", "TargetName": "y", "FillType": "Constant", "FillValue": 30}],
        },
    }
    (folder / "p.json").write_text("\ufeff" + json.dumps(problem), encoding="utf-8")
    command = [sys.executable, "-m", "wavemill", "p.json", "--work", ".", "--t4", "out.json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


def test_runs_a_t1_problem(work):
    ran = t1_problem(work)
    assert ran.returncode == 0, ran.stderr
    results = json.loads((work / "out.json").read_text())["results"]
    assert [(each["configuration"]["T"], each["invalidity"]) for each in results] == [(32, "correct"), (64, "correct")]
    assert all(each["times"]["runtimes"] == [each["measurements"][0]["value"]] for each in results)


@pytest.mark.parametrize("values", ["[open('made', 'w')]", "[(1).__class__]", "list(range(10**12))", "[9**9**9]"])
def test_never_runs_a_t1_expression(tmp_path, values):
    ran = t1_problem(tmp_path, values)
    assert (ran.returncode, "cannot read the expression" in ran.stderr) == (2, True)
    assert not (tmp_path / "made").exists()
