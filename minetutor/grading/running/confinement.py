"""What a student's process may do. The operating system enforces this, and nothing can undo it."""

import errno
import os
import site
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from pathlib import Path

from minetutor.student.outline import COURSE_FILE
from minetutor.tasks import CODE_FOLDERS, NOTEBOOKS, PACKAGE

# In bytes. Memory is watched from outside, and "AS" stops a sudden excess where it can be set.
MOST_MEMORY = 4_000_000_000

# Each key is the end of a name in the `resource` module, such as RLIMIT_AS.
LIMITS = {
    "AS": 2 * MOST_MEMORY,  # bytes of address space
    "FSIZE": 50_000_000,  # bytes in one file
    "NOFILE": 64,  # open files
    "CPU": 900,  # seconds of computing
    "CORE": 0,  # bytes in a core dump
}

SYSTEM_PATHS = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/System/Library",
    "/etc/ld.so.cache",
    "/dev/urandom",
)

# Landlock says which files can be opened. It leaves much else alone, such as chmod, fork and a
# desktop's sockets, so on Linux every system call is refused but these.
ALLOWED_CALLS = """
    open openat close read write readv writev pread64 pwrite64 lseek
    dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    brk mmap munmap mremap mprotect madvise
    futex rseq set_robust_list sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer
    exit exit_group
    poll ppoll select pselect6 nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times
    getpid getppid gettid getuid geteuid getgid getegid
    getrandom getrlimit getrusage sysinfo uname
"""

# Constants from Linux's headers.
CLONE_THREAD = 0x10000
F_SETFL = 4
F_DUPFD_CLOEXEC = 1030


@cache
def readable() -> list[Path]:
    """The paths that confined code may read: Python, its packages and the kit.

    A clone's own folder is not among them, since it holds the coursework.
    """
    paths: list[str | Path] = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        Path(sys.base_prefix, "lib"),
        *SYSTEM_PATHS,
        *CODE_FOLDERS,
        NOTEBOOKS / COURSE_FILE,
    ]
    if PACKAGE.parent.name == "site-packages":  # as after `pip install --user`
        paths.append(PACKAGE.parent)
    return sorted({Path(path).resolve() for path in paths if os.path.exists(path)})


@cache
def is_possible() -> bool:
    """Whether code can be confined on this computer."""
    try:
        import nono_py

        if sys.platform == "linux":
            import pyseccomp  # noqa: F401

            # Before Linux 6.2, a file that could be read could be emptied.
            return nono_py.detect_abi().has_truncate
        return nono_py.is_supported()
    except (ImportError, RuntimeError, OSError):
        return False


def require(secrets: Path) -> None:
    """Raise ValueError, unless code can be confined here and kept out of the folder `secrets`."""
    if not is_possible() and sys.version_info >= (3, 15) and sys.platform != "win32":
        raise ValueError(
            "students' code cannot be confined on Python 3.15, so grade on 3.14 "
            "(`uv sync --python 3.14 --extra teach`), or let it run as you with `--unconfined`."
        )
    if not is_possible():
        raise ValueError(
            "students' code cannot be confined here, so use Linux 6.2 or later with libseccomp "
            "(on Windows, WSL), or let it run as you with `--unconfined` "
            "(for nbgrader, `c.Minelib.unconfined = True` in its settings)."
        )
    for folder in readable():
        if secrets.resolve().is_relative_to(folder):
            raise ValueError(
                f"students' code could read {secrets}, since it needs {folder}. "
                "Move it out of there."
            )


def set_limits(limits: dict[str, int]) -> None:
    """Limit this process's resources, as far as the system allows. The keys are as in LIMITS."""
    try:
        import resource
    except ImportError:  # Windows has no such limits.
        return

    for name, soft_limit in limits.items():
        hard_limit = soft_limit
        if name == "CPU":
            hard_limit += 1  # At its hard limit of time, a process is killed as if from outside.
        # The limit may be lower already, or this system may not have it.
        with suppress(ValueError, OSError):
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (soft_limit, hard_limit))


def confine(scratch: str) -> None:
    """Confine this process, which must have only one thread, for the rest of its life."""
    import resource

    import nono_py

    mode = nono_py.AccessMode
    allowed = nono_py.CapabilitySet()
    # The guard reads this process's size from these.
    own_statistics = Path("/proc", str(os.getpid())).glob("stat*")
    for path in [*readable(), *own_statistics]:
        if path.is_dir():
            allowed.allow_path(str(path), mode.READ)
        else:
            allowed.allow_file(str(path), mode.READ)
    allowed.allow_path(scratch, mode.READ_WRITE)
    allowed.allow_file(os.devnull, mode.READ_WRITE)
    allowed.block_network()
    nono_py.apply(allowed)

    if sys.platform == "linux":
        filter_system_calls()
    else:
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))


def wrongly_unreadable() -> list[str]:
    """The paths that this confined process should be able to read, and cannot.

    Some file systems ignore what confinement allows.
    """
    refused = []
    for path in readable():
        try:
            if path.is_dir():
                os.scandir(path).close()
            else:
                path.open("rb").close()
        except PermissionError:
            if os.access(path, os.R_OK):  # The file's own permissions are not the cause.
                refused.append(str(path))
    return refused


def filter_system_calls() -> None:
    """Refuse every system call but ALLOWED_CALLS, and the harmless uses of a few others."""
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))
    for name in ALLOWED_CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)

    def allow_if(name: str, argument_index: int, comparison: int, *operands: int) -> None:
        calls.add_rule(seccomp.ALLOW, name, seccomp.Arg(argument_index, comparison, *operands))

    allow_if("clone", 0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)  # a thread, not a process
    allow_if("tgkill", 0, seccomp.EQ, os.getpid())  # a signal to itself
    allow_if("prlimit64", 2, seccomp.EQ, 0)  # reading a limit
    allow_if("fcntl", 1, seccomp.LE, F_SETFL)  # a file's flags, but no lock and no signal
    allow_if("fcntl", 1, seccomp.EQ, F_DUPFD_CLOEXEC)

    # Told that there is no clone3, the C library uses clone, whose flags the filter can see.
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    calls.load()
