"""What a student's process may do. The operating system holds it to this, and nothing can undo it."""

import errno
import os
import site
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from minetutor.student.outline import COURSE_FILE
from minetutor.tasks import CODE_FOLDERS, NOTEBOOKS, PACKAGE

MOST_MEMORY = 4_000_000_000  # bytes. It is watched from outside, and "AS" stops a sudden excess where it can be set.
LIMITS = {"AS": 2 * MOST_MEMORY, "FSIZE": 50_000_000, "NOFILE": 64, "CPU": 900, "CORE": 0}  # bytes, files and seconds
SYSTEM = "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /System/Library /etc/ld.so.cache /dev/urandom"

# Landlock says which files can be opened. It leaves much else alone, such as chmod, fork and a desktop's sockets,
# so on Linux every system call is refused but these.
CALLS = """
    open openat close read write readv writev pread64 pwrite64 lseek dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    brk mmap munmap mremap mprotect madvise futex rseq set_robust_list sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer exit exit_group
    poll ppoll select pselect6 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getpid getppid gettid getuid geteuid getgid getegid getrandom getrlimit getrusage sysinfo uname
"""
CLONE_THREAD, F_SETFL, F_DUPFD_CLOEXEC = 0x10000, 4, 1030


@cache
def readable() -> list[Path]:
    """Python, its packages and the kit. A clone's own folder is not among them, since it holds the coursework."""
    python: list[Any] = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        Path(sys.base_prefix, "lib"),
        *SYSTEM.split(),
    ]
    kit = [*CODE_FOLDERS, NOTEBOOKS / COURSE_FILE]
    beside_kit = [PACKAGE.parent] if PACKAGE.parent.name == "site-packages" else []  # after `pip install --user`
    return sorted({Path(path).resolve() for path in [*python, *kit, *beside_kit] if os.path.exists(path)})


@cache
def is_possible() -> bool:
    try:
        import nono_py

        if sys.platform == "linux":
            import pyseccomp  # noqa: F401

            return nono_py.detect_abi().has_truncate  # Before Linux 6.2, a file that could be read could be emptied.
        return nono_py.is_supported()
    except (ImportError, RuntimeError, OSError):
        return False


def require(secrets: Path) -> None:
    """Refuse, unless code can be confined here and kept from this folder."""
    if not is_possible():
        raise ValueError(
            "students' code cannot be confined here, so use Linux 6.2 or later with libseccomp (on Windows, WSL), or "
            "let it run as you with `--unconfined` (for nbgrader, `c.Minelib.unconfined = True` in its settings)."
        )
    for folder in readable():
        if secrets.resolve().is_relative_to(folder):
            raise ValueError(f"students' code could read {secrets}, since it needs {folder}. Move it out of there.")


def limit(**limits: int) -> None:
    with suppress(ImportError):
        import resource

        for name, most in limits.items():
            with suppress(ValueError, OSError):  # It is lower already, or this system has no such limit.
                # At its hard limit of time, a process is killed as if from outside.
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most + (name == "CPU")))


def confine(scratch: str) -> None:
    """Confine this process, which has one thread, for the rest of its life."""
    import resource

    import nono_py

    allowed, mode = nono_py.CapabilitySet(), nono_py.AccessMode
    own_size = Path("/proc", str(os.getpid())).glob("stat*")  # for the guard
    for path in [*readable(), *own_size]:
        (allowed.allow_path if path.is_dir() else allowed.allow_file)(str(path), mode.READ)
    allowed.allow_path(scratch, mode.READ_WRITE)
    allowed.allow_file(os.devnull, mode.READ_WRITE)
    allowed.block_network()
    nono_py.apply(allowed)
    if sys.platform == "linux":
        filter_calls()
    else:
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))


def out_of_reach() -> list[str]:
    """What this process should be able to read, and cannot. Some file systems ignore what confinement allows."""
    places = []
    for path in readable():
        try:
            if path.is_dir():
                os.scandir(path).close()
            else:
                path.open("rb").close()
        except PermissionError:
            places += [str(path)] if os.access(path, os.R_OK) else []
    return places


def filter_calls() -> None:
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))
    for name in CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    for call, *condition in [
        ("clone", 0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD),  # a thread, but not a process
        ("tgkill", 0, seccomp.EQ, os.getpid()),  # a signal to itself
        ("prlimit64", 2, seccomp.EQ, 0),  # reading a limit
        ("fcntl", 1, seccomp.LE, F_SETFL),  # a file's flags, but no lock and no signal
        ("fcntl", 1, seccomp.EQ, F_DUPFD_CLOEXEC),
    ]:
        calls.add_rule(seccomp.ALLOW, call, seccomp.Arg(*condition))
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # The C library then uses clone, whose flags can be seen.
    calls.load()
