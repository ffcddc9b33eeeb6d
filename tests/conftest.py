from collections import Counter

import pytest
from hypothesis import settings

from minetutor import tutor

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    monkeypatch.setattr(tutor, "latest", {})
    monkeypatch.setattr(tutor, "hints_given", Counter())
