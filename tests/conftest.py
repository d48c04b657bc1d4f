import os
import re
import sys
import types
from functools import partial

import pytest
from hypothesis import settings

from hiddenroles.registration.registry import REGISTERED, SHIPPED
from tests.helpers import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """CI installs everything, so there a skipped test is one that has silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", ()) if reporter else ()
    # These two cannot be installed, and their tests skip only where they are missing.
    needless = [r for r in skipped if not re.search("recorded games|IPv6", str(r.longrepr))]
    if os.environ.get("HIDDENROLES_NO_SKIPS") and needless:
        reporter.write_line("\nA test was skipped, and HIDDENROLES_NO_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def example(monkeypatch):
    """Return what imports an example game, with each `old` text replaced by the `new` after it."""

    def imported(path, *changes):
        source = (ROOT / f"examples/{path}.py").read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        name = path.rpartition("/")[2]
        REGISTERED.pop(name, None)
        module = types.ModuleType(name)
        monkeypatch.setitem(sys.modules, name, module)
        exec(compile(source, f"{name}.py", "exec"), vars(module))
        return module

    yield imported
    for name in set(REGISTERED) - set(SHIPPED):
        del REGISTERED[name]


@pytest.fixture
def werewolf(example):
    return partial(example, "werewolf")
