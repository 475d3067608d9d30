"""A machine-learning project, set up from the answers in spec.yaml."""

import os

# Idle BLAS threads would each spin for 2**26 cycles after every call, and most calls here are tiny.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
