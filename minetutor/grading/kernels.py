"""Starting many kernels quickly, and side by side.

Most of a kernel's start is importing IPython. So where the system can fork, each of `minelib grade`'s workers keeps
one process that has done the imports, and every notebook gets a new copy of that process.
"""

import multiprocessing
import os
import threading
import uuid
from pathlib import Path
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner

PRELOADED = [
    *("ipykernel.kernelapp", "ipykernel.ipkernel", "ipykernel.debugger", "psutil"),
    *("IPython.core.completerlib", "IPython.core.debugger", "IPython.core.oinspect", "IPython.extensions.storemagic"),
    *("minelib.display.pictures.boards", "minetutor.grading.session", "minetutor.cli", __name__),
]
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()

forking = False


def fork_from_now_on() -> None:
    global forking
    if CAN_FORK:
        os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or else importing the debugger prints a warning
        multiprocessing.set_forkserver_preload(PRELOADED)
        forking = True


def end_with_parent() -> None:
    """Do not outlive the process that started this one, however that ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def prepared(manager: Any, scratch: Path) -> Any:
    """A kernel manager that keeps its files in this folder, and forks its kernel if it can."""
    manager.connection_file = str(scratch / "kernel.json")
    if os.name == "posix":  # Kernels that start at the same moment could choose the same free port.
        manager.transport, manager.ip = "ipc", str(scratch / "k")
    if forking and manager.kernel_name == "python3":
        manager.provisioner = Forker(kernel_id=str(uuid.uuid4()), kernel_spec=manager.kernel_spec, parent=manager)
    return manager


def become_kernel(connection_file: str, folder: str, environment: dict[str, str]) -> None:
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()
    end_with_parent()
    os.chdir(folder)
    os.environ.update(environment)
    with open(os.devnull, "w") as nowhere:
        for descriptor in 1, 2:
            os.dup2(nowhere.fileno(), descriptor)
    IPKernelApp.launch_instance(argv=["-f", connection_file, "--HistoryManager.enabled=False"])


class Forked:
    """As much of a Popen as LocalProvisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, *arguments: object) -> None:
        self.process = multiprocessing.get_context("forkserver").Process(target=become_kernel, args=arguments)
        self.process.start()
        self.pid = self.process.pid or 0

    def poll(self) -> int | None:
        return self.process.exitcode

    def wait(self) -> int | None:
        self.process.join()
        return self.poll()

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def kill(self) -> None:
        self.process.kill()

    terminate = kill


class Forker(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        manager: Any = self.parent
        process: Any = Forked(manager.connection_file, options.get("cwd", "."), options["env"])
        self.process, self.pid, self.pgid = process, process.pid, process.pid
        return self.connection_info
