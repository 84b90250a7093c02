import os

# Before numpy loads. On small matrices its threads only compete with the other test processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
