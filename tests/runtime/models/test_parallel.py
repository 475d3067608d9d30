"""Fits that run side by side must agree on LightGBM's one thread count."""

from lightgbm import LGBMClassifier

from advisor_runtime import Candidate
from advisor_runtime.utils import parallel


def test_fits_side_by_side_take_one_thread_each_whatever_their_size(monkeypatch):
    monkeypatch.setattr(parallel, "cpu_count", lambda: 2)
    own = Candidate("own", LGBMClassifier(n_jobs=8))
    jobs = [lambda: parallel.threads(150_000), lambda: own.unfitted(0).n_jobs]
    assert parallel.run_all(jobs, 150_000) == [1, 1]
    assert parallel.run_all(jobs, 150_000, side_by_side=False) == [2, 8]
