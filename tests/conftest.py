import psutil  # noqa: F401 (A kernel has it loaded, and the guard is quicker with it.)
import pytest
from hypothesis import settings

from minetutor.cli import main
from minetutor.student import record

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    monkeypatch.setattr(record, "records", {})


@pytest.fixture
def low_limits(monkeypatch):
    """A call that never ends is stopped sooner, and fewer of its steps are kept."""
    monkeypatch.setattr("minetutor.checking.trials.MOST_LINES", 60_000)
    monkeypatch.setattr("minetutor.tracing.tracer.MOST_RECORDED_LINES", 10_000)
    monkeypatch.setattr("minetutor.tracing.tracer.MOST_STEPS", 1000)


@pytest.fixture
def course_folder(tmp_path, monkeypatch):
    """A new course folder, which is also the current one."""
    main(["start", str(tmp_path / "my-course"), "--no-launch"])
    monkeypatch.chdir(tmp_path / "my-course")
    return tmp_path / "my-course"
