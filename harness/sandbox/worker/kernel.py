"""Guards that the kernel enforces. Each returns whether it took hold, and none is required."""

import errno
import os
import struct
import sys
from collections.abc import Iterator

from harness.model.environment import Environment
from harness.sandbox.worker.readable import Readable

NOBODY = 65534

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
# Write, read, list, remove, make files and folders, move, truncate. Not: execute, devices, links.
_SCRATCH_RIGHTS = 0b110_0001_1011_1110
_FILE_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # How many rights each version knows; then 16.
_NO_NEW_PRIVILEGES, _SET_SECCOMP = 38, 22

# System calls that are refused, as numbered on x86-64 and on ARM64.
_REFUSED_CALLS = {
    "socket": (41, 198),
    "connect": (42, 203),
    "socketpair": (53, 199),
    "fork": (57, None),
    "vfork": (58, None),
    "execve": (59, 221),
    "kill": (62, 129),
    "chmod": (90, None),
    "fchmod": (91, 52),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "ptrace": (101, 117),
    "rt_sigqueueinfo": (129, 138),
    "setrlimit": (160, 164),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "fchownat": (260, 54),
    "fchmodat": (268, 53),
    "rt_tgsigqueueinfo": (297, 240),
    "prlimit64": (302, 261),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "execveat": (322, 281),
    "pidfd_send_signal": (424, 424),
    "io_uring_setup": (425, 425),
    "pidfd_open": (434, 434),
    "fchmodat2": (452, 452),
}
# `clone` may start a thread only. A filter cannot read the flags of `clone3`, so that is said not
# to exist, and the C library falls back on `clone`.
_CLONE, _CLONE3, _CLONE_THREAD = (56, 220), 435, 0x10000
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

if sys.platform == "linux":
    try:
        import ctypes

        _libc = ctypes.CDLL(None)
    except (ImportError, OSError):
        _libc = None  # type: ignore[assignment]
else:
    _libc = None


def limit_resources(environment: Environment, in_use: int = 0) -> bool:
    """`in_use` is the memory that packages have taken already."""
    if sys.platform == "win32":
        return False
    import resource

    limited = True
    for kind, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_FSIZE, environment.file_bytes),
        (resource.RLIMIT_AS, environment.memory_bytes + in_use),
    ):
        try:
            # A lower limit that is already there, as from `ulimit`, cannot be raised.
            soft, hard = (
                most if limit == resource.RLIM_INFINITY else min(limit, most)
                for limit in resource.getrlimit(kind)
            )
            resource.setrlimit(kind, (soft, hard))
        except (ValueError, OSError):  # macOS may refuse a memory limit.
            limited = False
    return limited


def restrict_files(scratch: str, readable: Readable) -> bool:
    """Landlock: read what is `readable`, write the scratch folder, and nothing else."""
    if sys.platform != "linux" or _libc is None:
        return False
    abi = _libc.syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)
    if abi < 1:
        return False
    handled = (1 << _FILE_RIGHTS_BY_ABI.get(abi, 16)) - 1
    ruleset = _libc.syscall(_CREATE_RULESET, struct.pack("Q", handled), ctypes.c_size_t(8), 0)
    if ruleset < 0:
        return False
    rules = {
        path: _READ_FILE | _READ_DIR if os.path.isdir(path) else _READ_FILE
        for path in (*readable.whole_paths(), *_c_libraries())
    }
    # Importing lists the library's folder; that shows names only.
    rules |= {path: _READ_DIR for path in readable.library if path not in rules}
    rules[os.devnull] = _READ_FILE | _WRITE_FILE
    rules[scratch] = _SCRATCH_RIGHTS & handled
    for path, rights in rules.items():
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        _libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    _libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    restricted: bool = _libc.syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return restricted


def _c_libraries() -> Iterator[str]:
    """The loader reads these for compiled modules, unseen by the audit hook."""
    yield "/etc/ld.so.cache"
    multiarch = getattr(sys.implementation, "_multiarch", "")
    if multiarch:
        yield from (f"/usr/lib/{multiarch}", f"/lib/{multiarch}")
    for folder in ("/usr/lib64", f"{sys.base_prefix}/lib"):
        names = os.listdir(folder) if os.path.isdir(folder) else []
        yield from (f"{folder}/{name}" for name in names if ".so" in name)


def drop_root(scratch: str, readable: Readable) -> bool:
    """The fallback where there is no Landlock, unless it would cut off what may be read."""
    folders = [*readable.library, *map(os.path.dirname, (scratch, *readable.granted))]
    if sys.platform != "linux" or os.geteuid() != 0 or not all(map(_open_to_all, folders)):
        return False
    try:
        os.chown(scratch, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    except OSError:
        return False
    return True


def _open_to_all(path: str) -> bool:
    parent = os.path.dirname(path)
    return bool(os.stat(path).st_mode & 0o001) and (parent == path or _open_to_all(parent))


def restrict_system_calls() -> bool:
    """seccomp: no sockets, no new processes but threads, no signals to others."""
    if sys.platform != "linux" or _libc is None or struct.calcsize("P") != 8:
        return False
    if (machine := os.uname().machine) not in _ARCHITECTURES:
        return False
    column, architecture = _ARCHITECTURES[machine]
    numbers = [call[column] for call in _REFUSED_CALLS.values() if call[column] is not None]
    load, if_equal, if_at_least, if_has_bits, give = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, refuse, other_abi = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x40000000
    program = [
        (load, 0, 0, 4),
        (if_equal, 1, 0, architecture),
        (give, 0, 0, refuse),
        (load, 0, 0, 0),
        (if_equal, 0, 1, _CLONE3),
        (give, 0, 0, 0x00050000 | errno.ENOSYS),
        # Each jump counts the lines that it skips, on its way to one of the last two.
        (if_at_least, len(numbers) + 4, 0, other_abi),
        *((if_equal, len(numbers) + 3 - index, 0, number) for index, number in enumerate(numbers)),
        (if_equal, 0, 2, _CLONE[column]),
        (load, 0, 0, 16),  # The low half of its flags.
        (if_has_bits, 0, 1, _CLONE_THREAD),
        (give, 0, 0, allow),
        (give, 0, 0, refuse),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in program))
    _libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    return bool(_libc.prctl(_SET_SECCOMP, 2, header, 0, 0) == 0)
