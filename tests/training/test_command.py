"""`gistful train` as real processes."""

import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

import gistful
from gistful.training import train
from tests.networks.helpers import small
from tests.training.helpers import EXAMPLES, arguments, options

# torchrun's store would listen on every interface, so it is given one on loopback to share.
TORCHRUN = """
import socket, sys
from torch.distributed import TCPStore, run
listener = socket.create_server(("127.0.0.1", 0))
host, port = listener.getsockname()
store = TCPStore(host, port, is_master=True, multi_tenant=True, master_listen_fd=listener.detach())
run.main([f"--master-addr={host}", f"--master-port={port}", *sys.argv[1:]])
"""


def test_a_killed_command_resumes_exactly_and_its_folder_is_a_model(tmp_path):
    chosen = options(tmp_path, steps=150, validate_every=25, patience=9)
    train(**chosen | {"output": tmp_path / "whole"})

    command = [sys.executable, "-m", "gistful", *arguments(chosen)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Step 50"))
        process.kill()
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Resuming at step" in finished.stderr
    assert finished.stdout.strip() == str(chosen["output"])
    resumed, whole = (load_file(tmp_path / n / "model.safetensors") for n in ("model", "whole"))
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)

    example = EXAMPLES[-1]
    summary = gistful.summarize(example.documents[0], model=chosen["output"], raw=True)
    assert summary.text == example.references[0]


def test_an_extractors_folder_is_a_model(tmp_path, article):
    chosen = options(tmp_path, "sentence-pointer", steps=2)
    train(**chosen)
    summary = gistful.summarize(article, model=chosen["output"], sentences=2)
    assert [each.text in " ".join(article.split()) for each in summary.sentences] == [True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_learn_what_one_does_with_twice_the_batch(tmp_path):
    settings = small("pointer-generator")
    chosen = options(tmp_path, steps=12, validate_every=5, precision="float32", settings=settings)
    train(**chosen | {"output": tmp_path / "one", "batch_size": 32})

    finished = subprocess.run(
        [sys.executable, "-c", TORCHRUN, "--nproc-per-node=2", "-m", "gistful", *arguments(chosen)],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr
    assert finished.stderr.count("in batches of 32: 2 processes") == 1
    two, one = (load_file(tmp_path / n / "model.safetensors") for n in ("model", "one"))
    torch.testing.assert_close(two, one, rtol=0, atol=2e-3)
