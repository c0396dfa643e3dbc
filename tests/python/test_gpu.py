"""What only a card can show. These are skipped without one."""

import numpy as np
import pytest

import wavemill

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
COUNT = 1 << 22


def test_torch_stream_is_followed_and_not_awaited():
    samples, stream = torch.zeros(COUNT, device="cuda"), torch.cuda.Stream()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        wavemill.histogram(samples.fill_(0), 4, (0, 4))
        torch.cuda._sleep(200_000_000)
        counts, _ = wavemill.histogram(samples.fill_(2.5), 4, (0, 4))
        assert not stream.query()
        assert counts.tolist() == [0, 0, COUNT, 0]


def test_cupy_stream_is_followed():
    cupy = pytest.importorskip("cupy")
    samples = cupy.zeros(COUNT, "float32")
    samples.fill(0)
    cupy.cuda.runtime.deviceSynchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        with torch.cuda.stream(torch.cuda.ExternalStream(stream.ptr)):
            torch.cuda._sleep(200_000_000)
        samples.fill(2.5)
        assert wavemill.histogram(samples, 4, (0, 4))[0].tolist() == [0, 0, COUNT, 0]


def test_nothing_is_copied():
    samples = torch.rand(2048, 2048, device="cuda", requires_grad=True)
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    for view in (samples, samples.T, samples[:, 3:-3]):
        assert wavemill.histogram(view, 100, (0, 1), weights=view)[0].shape == (100,)
    assert torch.cuda.max_memory_allocated() - before < 1 << 16


@pytest.mark.parametrize("bins", [4, 200000])
def test_graph(bins):
    samples, graph = torch.zeros(COUNT, device="cuda"), torch.cuda.CUDAGraph()
    wavemill.histogram(samples, bins, (0, bins))
    with torch.cuda.graph(graph):
        counts, _ = wavemill.histogram(samples, bins, (0, bins))
    for value in (1, 3, 3):
        samples.fill_(value)
        graph.replay()
        assert counts[value] == counts.sum() == COUNT


@pytest.mark.parametrize("bins", [4, 200000])
def test_cupy_graph_leaves_later_arrays_alone(bins):
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True) as stream, cupy.cuda.using_allocator(cupy.cuda.MemoryPool().malloc):
        samples = (cupy.arange(2 * COUNT) // 2 % bins).astype("float32").reshape(2048, -1)
        expected = wavemill.histogram(samples[::-1, ::2], bins, (0, bins))[0].get()
        stream.begin_capture()
        counts = wavemill.histogram(samples[::-1, ::2], bins, (0, bins))[0]
        graph = stream.end_capture()
        later = [cupy.full(1 << size, 7, "uint8") for size in range(26, 8, -1) for _ in range(4)]
        graph.launch()
        assert counts.get().tolist() == expected.tolist()
        assert all((array == 7).all() for array in later)


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="one GPU")
def test_cupy_array_on_another_device():
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Device(1):
        samples = cupy.arange(64).reshape(8, 8)[::2, ::2]
    with cupy.cuda.Device(0):
        counts, edges = wavemill.histogram(samples, 2, weights=samples)
    assert (counts.device.id, edges.device.id) == (1, 1)
    assert counts.get().tolist() == [88, 344]


def test_bfloat16():
    samples = torch.randn(COUNT, device="cuda").bfloat16()
    for options in ({}, {"bins": 77, "range": (-1, 2.3)}):
        counts, edges = wavemill.histogram(samples, **options)
        expected = np.histogram(samples.float().cpu().numpy(), **options)
        assert (counts.tolist(), edges.tolist()) == (expected[0].tolist(), expected[1].tolist())


def test_more_than_2_32_samples():
    samples = torch.full(((1 << 32) + 77,), 3, dtype=torch.uint8, device="cuda")
    samples[-1] = 5
    assert wavemill.bincount(samples).tolist() == [0, 0, 0, (1 << 32) + 76, 0, 1]


def test_weights_on_another_device_are_refused():
    with pytest.raises(ValueError, match="device"):
        wavemill.histogram(torch.ones(4, device="cuda"), weights=torch.ones(4))
