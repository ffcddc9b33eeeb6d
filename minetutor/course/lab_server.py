"""Jupyter's server as a student needs it: safe for any user, quiet, and stopped by one Ctrl+C."""

import logging
import secrets
import signal
from contextlib import suppress
from typing import cast
from urllib.parse import urlencode, urlsplit

from jupyter_core.application import NoStart
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets.config import Config, Configurable

from minetutor.course.course_file import did_you_mean
from minetutor.course.lab_options import LabOptions

THIS_COMPUTER = "127.0.0.1"
EVERY_ADDRESS = "", "0.0.0.0", "::"

# The user's configuration and options may change these.
DEFAULTS = {
    "Application": {"log_level": logging.ERROR},
    # Without this, each kernel warns in the terminal that anyone could listen to it.
    "MappingKernelManager": {"transport_encryption": "auto"},
}


class CourseServer(ServerApp):
    """Only the command line can open it to other computers, or take its token away."""

    given = LabOptions([], {})  # the options on the command line

    def init_logging(self) -> None:
        """Hold the extensions' own logs, and Python's warnings, to the server's log level."""
        super().init_logging()
        logging.captureWarnings(True)
        logging.disable(cast(int, self.log_level) - 1)  # A level's name is a number by now.

    def init_configurables(self) -> None:
        """Settle who may connect. By now, all of the user's configuration has been read."""
        given_ip = self.given.value_of("ip")
        self.ip = THIS_COMPUTER if given_ip is None else given_ip
        self.allow_root = True
        super().init_configurables()

        identity = self.identity_provider
        given_token = self.given.value_of("token")
        if given_token is None:
            identity.token = identity.token or secrets.token_hex(24)
        else:
            identity.token = given_token
        identity.token_generated = False  # Otherwise the address is logged, at any log level.

    def init_httpserver(self) -> None:
        """Find a port. An address that is not this computer's is refused in a sentence."""
        try:
            super().init_httpserver()
        except OSError as error:
            raise ValueError(f"cannot serve at {self.ip}: {error.strerror}.") from None

    def init_signal(self) -> None:
        """Stop without a question. Jupyter's own asks, and goes on if it gets no answer."""
        super().init_signal()
        signal.signal(signal.SIGINT, self.stop_on_signal)
        signal.signal(signal.SIGTERM, self.stop_on_signal)

    def stop_on_signal(self, *_: object) -> None:
        """Shut down the kernels and the server. A second Ctrl+C does not cut that short."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self.stop(from_signal=True)

    def start_ioloop(self) -> None:
        """Run the server, and say how to use it as soon as it listens."""
        self.io_loop.add_callback(self.print_directions)
        super().start_ioloop()

    def address(self) -> str:
        """The address that opens the student's lesson, with the token."""
        url = self.local_url if self.ip in EVERY_ADDRESS else self.public_url
        token = self.identity_provider.token
        query = urlencode({"token": token}) if token else ""
        return urlsplit(url)._replace(query=query).geturl()

    def print_directions(self) -> None:
        """Say where the course is served, where the work is kept, and how to stop."""
        wanted_port = int(self.given.value_of("port") or 0)
        if wanted_port not in (0, self.port):
            print(f"Port {wanted_port} is not free, so JupyterLab is on port {self.port}.")
        print("If your browser has not opened the course, go to this address:")
        print(f"\n    {self.address()}\n")
        print(f"Your work is saved as you type, in {self.root_dir}.")
        print("Leave this running while you work. To stop, press Ctrl+C here.", flush=True)


def settings_of(kind: type[Configurable]) -> set[str]:
    """The full name of each setting of this class, and of all its subclasses that are loaded."""
    traits = kind.class_trait_names(config=True)
    names = {f"{kind.__name__}.{trait}" for trait in traits}
    for subclass in kind.__subclasses__():
        names |= settings_of(subclass)
    return names


def require_known(options: LabOptions) -> None:
    """Refuse a setting that nothing would read. Jupyter passes over one, at most with a warning."""
    known = settings_of(Configurable)
    for setting in options.settings:
        present_name = setting.replace("NotebookApp.", "ServerApp.")  # JupyterLab takes either.
        if present_name not in known:
            guess = did_you_mean(setting, known)
            raise ValueError(f"JupyterLab has no setting {setting}.{guess}")


def serve(own_arguments: list[str], options: LabOptions) -> None:
    """Run JupyterLab until it is stopped. Of its log only errors show, unless an option says so."""
    CourseServer.given = options
    LabApp.serverapp_class = CourseServer
    arguments = [*own_arguments, *options.as_arguments()]
    server = LabApp.initialize_server(arguments, config=Config(DEFAULTS))
    require_known(options)
    with suppress(NoStart):  # An option such as --generate-config has done all that was asked.
        server.start()
        print("\nJupyterLab has stopped.")
