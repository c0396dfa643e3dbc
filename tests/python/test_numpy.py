"""The module against NumPy itself."""

import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wavemill

INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
FLOATS = ["float16", "float32", "float64"]


def rng():
    return np.random.default_rng(7)


def compare(kind, name, *arrays, view=lambda array: array, weights=None, **options):
    ours, theirs = dict(options), dict(options)
    if weights is not None:
        ours["weights"], theirs["weights"] = view(kind.put(weights)), view(weights)
    found = getattr(wavemill, name)(*(view(kind.put(array)) for array in arrays), **ours)
    expected = getattr(np, name)(*(view(array) for array in arrays), **theirs)
    pairs = [(found, expected)] if name == "bincount" else zip(found, expected, strict=True)
    for i, (got, wanted) in enumerate(pairs):
        assert isinstance(got, kind.array_type)
        got = kind.get(got)
        assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
        if i == 0 and wanted.dtype.kind == "f" and (weights is not None or options.get("density")):
            tolerance = 1e-5 if wanted.dtype == np.float32 else 1e-10
            np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=tolerance * abs(wanted).max())
        else:
            np.testing.assert_array_equal(got, wanted)


def around(edges, dtype):
    """Samples on each edge, on both sides of it, and between the first and last."""
    edges = np.asarray(edges, float)
    edges = edges[np.isfinite(edges)]
    values = np.concatenate([edges, rng().uniform(edges[0], edges[-1], 3000)])
    if dtype in INTEGERS:
        values = np.concatenate([values - 1, values, values + 1])
        return values[(values >= np.iinfo(dtype).min) & (values < np.iinfo(dtype).max + 1)].astype(dtype)
    values, infinity = values.astype(dtype), np.dtype(dtype).type(np.inf)
    odd = np.array([np.nan, np.inf, -np.inf, -0.0], dtype)
    return np.concatenate([values, np.nextafter(values, infinity), np.nextafter(values, -infinity), odd])


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_even_bins(kind, dtype):
    for bins, bounds in [(1, (0, 1)), (10, (0, 100)), (7, (-0.3, 1.1)), (100, (0.1, 99.7)), (256, (0, 256))]:
        compare(kind, "histogram", around(np.linspace(*bounds, bins + 1), dtype), bins=bins, range=bounds)


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int32", "float32", "float64"])
def test_many_bins(kind, dtype):
    for bins in (5000, 70001):
        samples = around(np.linspace(-3, 60000.5, bins + 1), dtype)
        compare(kind, "histogram", samples, bins=bins, range=(-3, 60000.5))
        compare(kind, "histogram", samples, bins=np.sort(rng().uniform(-3, 60000, bins)))


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_given_edges(kind, dtype):
    for edges in [[0, 1, 1, 5, 100, 100], [-np.inf, 0.1, 0.7, 2.5, np.inf], np.geomspace(1e-3, 1e4, 200), [3, 3]]:
        samples = around(edges, dtype)
        compare(kind, "histogram", samples, bins=edges)
    counts, _ = wavemill.histogram(kind.put(np.arange(9).astype(dtype)), kind.put([0.5, 2, 8]))
    assert kind.get(counts).tolist() == [1, 7]


@pytest.mark.parametrize("dtype", ["bool", *INTEGERS, *FLOATS])
@pytest.mark.filterwarnings("ignore:Converting input from bool")
def test_range_from_the_samples(kind, dtype):
    samples = rng().uniform(0, 120, 5000).astype(dtype)
    compare(kind, "histogram", samples)
    compare(kind, "histogram", samples, bins=np.int32(33), density=True)
    compare(kind, "histogram", samples[:1])
    compare(kind, "histogram", samples[:0], bins=3)


def test_other_forms_of_bins_and_range(kind):
    samples = around(np.linspace(0.1, 0.9, 9), "float32")
    compare(kind, "histogram", samples, bins=8, range=(np.float64(0.1), np.float64(0.9)))
    compare(kind, "histogram", samples, bins=8, range=(np.float32(0.1), np.float32(0.9)))
    compare(kind, "histogram", samples, bins=8, range=(0.5, 0.5))
    compare(kind, "histogram", samples[:0], bins=8, range=(0, 1))
    compare(kind, "histogram", samples[np.isfinite(samples)], bins="auto")


def test_integers_beyond_float64(kind):
    times = 1_700_000_000_000_000_000 + rng().integers(0, 40000, 5000)
    compare(kind, "histogram", times, bins=7)
    compare(kind, "histogram", times, bins=np.sort(times[:9]))
    compare(kind, "histogram", times, bins=np.sort(times[:9]).astype(float))
    compare(kind, "histogram2d", times, times % 7, bins=[5, np.arange(8)])


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
def test_weights(kind, dtype):
    samples, weights = rng().normal(size=20001).astype("float32"), rng().uniform(-5, 50, 20001).astype(dtype)
    for bins in (3, 100, 9000, 200000):
        compare(kind, "histogram", samples, bins=bins, range=(-2, 2), weights=weights)
    compare(kind, "histogram", samples, bins=[-1, 0, 0.1, 3], weights=weights.astype(float), density=True)


VIEWS = {
    "offset": lambda a: a.reshape(-1)[3:-2],
    "step": lambda a: a.reshape(-1)[::3],
    "rows": lambda a: a[:, :, 5:59],
    "transposed": lambda a: a[1].T,
    "column": lambda a: a[2, :, 7],
    "three gaps": lambda a: a[::2, 1:9, ::2],
    "one": lambda a: a[1:2, 2:3, 3:4],
}


@pytest.mark.parametrize("view", VIEWS)
def test_layouts(kind, view):
    for dtype in ("uint8", "float32"):
        samples = rng().uniform(0, 100, (4, 30, 64)).astype(dtype)
        compare(kind, "histogram", samples, view=VIEWS[view], bins=17, range=(0, 90))
        compare(kind, "histogram", samples, view=VIEWS[view], bins=17, range=(0, 90), weights=samples * 0.5)


def test_what_only_numpy_has():
    samples = rng().normal(size=(40, 50))
    frozen = samples.copy()
    frozen.flags.writeable = False
    packed = np.zeros(2000, "u1,f8")
    packed["f1"] = samples.ravel()
    spread = np.broadcast_to(samples[0], (9, 50))
    for array in (frozen, samples[::-1], samples.astype(">f4"), packed["f1"], spread, samples.tolist(), 3.0):
        np.testing.assert_array_equal(wavemill.histogram(array)[0], np.histogram(array)[0])
    found = wavemill.histogram(samples, weights=np.asfortranarray(samples))[0]
    np.testing.assert_allclose(found, np.histogram(samples, weights=samples)[0])
    assert wavemill.bincount([]).tolist() == []


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float32", "float64"])
def test_two_dimensions(kind, dtype):
    x = around(np.linspace(0.1, 70.3, 14), dtype)
    x = x[np.isfinite(x)]
    y, bounds = rng().permutation(x), [(0.1, 70.3), (0, 50)]
    for bins in (13, [13, 5], [0, 3, 50.5, 60], [[0, 1, 70], 4], 150, 300, 1100):
        compare(kind, "histogram2d", x, y, bins=bins, range=bounds)
    compare(kind, "histogram2d", x, y, density=True)
    compare(kind, "histogram2d", x, y.astype("float32"), range=[None, (2, 9)])
    compare(kind, "histogram2d", x, y, view=lambda a: a[1::2], bins=13, range=bounds, weights=y * 0.25 + 1)
    compare(kind, "histogram2d", x[:0], y[:0])


@pytest.mark.parametrize("dtype", ["bool", *INTEGERS[:-1]])
def test_bincount(kind, dtype):
    most = 1 if dtype == "bool" else min(np.iinfo(dtype).max, 300000)
    for top in (1, min(most, 100), most):
        x = rng().integers(0, top + 1, 9001).astype(dtype)
        weights = np.where(x == x.max(), 0, rng().normal(size=x.size)).astype("float32")
        for minlength in (0, 50):
            compare(kind, "bincount", x, minlength=minlength)
            compare(kind, "bincount", x, minlength=minlength, weights=weights)
    compare(kind, "bincount", x[:0], minlength=3)
    compare(kind, "bincount", x[:0])


def test_bincount_with_one_far_value(kind):
    x = np.zeros(50000, "int32")
    x[1] = 20000
    compare(kind, "bincount", x)
    compare(kind, "bincount", x, weights=np.ones(x.size))


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "must be positive", lambda a: wavemill.histogram(a, 0, (0, 1))),
        (TypeError, "must be an integer", lambda a: wavemill.histogram(a, 2.5, (0, 1))),
        (ValueError, "max must be larger", lambda a: wavemill.histogram(a, 3, (1, 0))),
        (ValueError, "not finite", lambda a: wavemill.histogram(a, 3, (0, np.inf))),
        (ValueError, "not finite", lambda a: wavemill.histogram(a * np.nan)),
        (ValueError, "monotonically", lambda a: wavemill.histogram(a, [0, 2, 1])),
        (ValueError, "no NaN", lambda a: wavemill.histogram(a, [0, np.nan, 1])),
        (ValueError, "limit", lambda a: wavemill.histogram(a, 1 << 40, (0, 1))),
        (ValueError, "limit", lambda a: wavemill.histogram2d(a, a, 1 << 15, [(0, 1), (0, 1)])),
        (ValueError, "shape", lambda a: wavemill.histogram(a, weights=a[1:])),
        (ValueError, "shape", lambda a: wavemill.histogram2d(a, a[1:])),
        (TypeError, "must hold integers", lambda a: wavemill.histogram(a * 1j)),
        (TypeError, "takes integers", lambda a: wavemill.bincount(a * 0.5)),
        (ValueError, "negative", lambda a: wavemill.bincount(a - 1)),
        (ValueError, "negative", lambda a: wavemill.bincount(a, minlength=-1)),
        (ValueError, "limit", lambda a: wavemill.bincount(a << 40)),
        (ValueError, "one dimension", lambda a: wavemill.bincount(a.reshape(2, 5))),
    ],
)
def test_bad_arguments(kind, error, message, call):
    with pytest.raises(error, match=message):
        call(kind.put(np.arange(10)))


def test_calls_share_no_arrays(kind):
    def first_calls():
        samples = kind.put(np.arange(10.0))
        results = [wavemill.histogram(samples, 2, (0, top)) for top in (4, 20)]
        return weakref.ref(samples), results

    with ThreadPoolExecutor(1) as pool:
        samples, results = pool.submit(first_calls).result()
    assert samples() is None
    assert [[kind.get(each).tolist() for each in pair] for pair in results] == [
        [[2, 3], [0, 2, 4]],
        [[10, 0], [0, 10, 20]],
    ]


def test_threads(kind):
    samples = rng().integers(0, 90, 300000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda bins: compare(kind, "histogram", samples, bins=bins, range=(0, 80)), range(1, 9)))
