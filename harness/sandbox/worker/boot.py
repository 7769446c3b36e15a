"""A worker's life: confine itself, then serve one submission."""

import gc
import os
import sys
from typing import NoReturn

from harness.sandbox.protocol import Ready, Setup, receive_message
from harness.sandbox.worker.audit import install_audit_hook
from harness.sandbox.worker.built_in_types import add_to_type
from harness.sandbox.worker.clock import pin_clock
from harness.sandbox.worker.kernel import (
    drop_root,
    limit_resources,
    restrict_files,
    restrict_system_calls,
)
from harness.sandbox.worker.preloading import memory_gauge, preload
from harness.sandbox.worker.pytest_host import start_pytest
from harness.sandbox.worker.readable import PackageFinder, Readable
from harness.sandbox.worker.session import Session, import_assignment

# Cases make thousands of short-lived linked nodes; the default of 700 collects far too often.
COLLECTION_THRESHOLD = 100_000

_exit = os._exit  # Student code gets one that only ends its own call.


def main(setup: Setup) -> None:
    requests, replies, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    gc.set_threshold(COLLECTION_THRESHOLD)
    environment = setup.environment
    readable = Readable(environment)
    pin_clock(environment.now)
    if setup.tests is not None:
        start_pytest(environment.pytest_paths)
    in_use = memory_gauge() if environment.packages else int
    guards = {"audit hook": True, "landlock": restrict_files(os.getcwd(), readable)}
    guards["unprivileged user"] = not guards["landlock"] and drop_root(os.getcwd(), readable)
    sys.meta_path.append(PackageFinder(environment))
    preload(environment)
    if sys.version_info < (3, 12):
        add_to_type(int, is_integer=lambda _: True)
    import_assignment(setup)
    guards["rlimits"] = limit_resources(environment, in_use())
    gc.freeze()
    os.write(replies, b"+")
    if sys.platform == "linux" and setup.forking:
        os.close(replies)
        requests = replies = _fork_on_request(requests)
    _serve(setup, requests, replies, readable, guards)


def _serve(
    setup: Setup, requests: int, replies: int, readable: Readable, guards: dict[str, bool]
) -> NoReturn:
    try:
        with open(requests, "rb") as channel:
            job = receive_message(channel)
            session = Session(
                job.setup._replace(files=setup.files) if job.setup else setup, job, replies
            )
            guards["seccomp"] = restrict_system_calls()
            install_audit_hook(session.caller.scratch, readable)
            session.reply(Ready(tuple(sorted(filter(guards.get, guards)))), at_once=True)
            while request := receive_message(channel):
                session.serve(request)
    finally:
        _exit(0)


if sys.platform == "linux":

    def _fork_on_request(control_descriptor: int) -> int:
        """Be a template that never sees a submission. Returns, in each child, its channel.

        A message with a descriptor asks for a child; one without ends that child.
        """
        import signal
        import socket

        control = socket.socket(fileno=control_descriptor)
        child = 0
        while True:
            try:
                message, descriptors, _, _ = socket.recv_fds(control, 1, 1)
            except OSError:
                message, descriptors = b"", []
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                child = 0
            if not message:
                _exit(0)
            if descriptors:
                child = os.fork()
                if child == 0:
                    control.close()
                    return descriptors[0]
                os.close(descriptors[0])
            control.sendall(child.to_bytes(4, "big"), socket.MSG_NOSIGNAL)
