"""Each test runs on NumPy arrays, and on PyTorch's and CuPy's where those are installed."""

import importlib.util

import numpy as np
import pytest


class NumPy:
    array_type = np.ndarray
    put = get = staticmethod(np.asarray)


class Torch:
    def __init__(self, device):
        import torch

        self.torch, self.device, self.array_type = torch, device, torch.Tensor

    def put(self, values):
        return self.torch.from_numpy(np.array(values)).to(self.device)

    def get(self, tensor):
        assert tensor.device.type == self.device
        return tensor.cpu().numpy()


class CuPy:
    def __init__(self):
        import cupy

        self.put, self.get, self.array_type = cupy.asarray, cupy.asnumpy, cupy.ndarray


def kinds():
    found = {"numpy": NumPy()}
    if importlib.util.find_spec("torch"):
        found["torch-cpu"] = Torch("cpu")
        if found["torch-cpu"].torch.cuda.is_available():
            found["torch-cuda"] = Torch("cuda")
    if importlib.util.find_spec("cupy"):
        found["cupy"] = CuPy()
    return found


KINDS = kinds()


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def pytest_unconfigure(config):
    """Ends with the line that .ci/run counts."""
    terminalreporter = config.pluginmanager.get_plugin("terminalreporter")
    if not terminalreporter:
        return
    passed, failed, broken = (len(terminalreporter.stats.get(name, [])) for name in ("passed", "failed", "error"))
    terminalreporter.write_line(f"{passed} passed, {failed + broken} failed")
