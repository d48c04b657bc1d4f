import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """CI installs everything, so there a skipped test is one that has silently stopped running."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("HIDDENROLES_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, and HIDDENROLES_NO_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
