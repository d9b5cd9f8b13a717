"""Runs llama.cpp's own server on loopback. It is started in an environment of its own, which has `xllamacpp`."""

import importlib
import sys
import threading

if __name__ == "__main__":
    xllamacpp = importlib.import_module("xllamacpp")
    model, port, threads = sys.argv[1:]
    params = xllamacpp.CommonParams()
    params.model.path, params.hostnames, params.port = model, ["127.0.0.1"], int(port)
    params.n_ctx, params.n_parallel = 4096, 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = int(threads)
    server = xllamacpp.Server(params)
    threading.Event().wait()
