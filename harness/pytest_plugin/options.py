"""Loaded by every pytest run in the environment, so it imports nothing until it is asked for."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("solgrade")
    group.addoption(
        "--solgrade",
        metavar="PATH",
        help="grade a submission, or a folder of them, and nothing else",
    )
    group.addoption("--solgrade-assignment", metavar="DIR", help="the assignment's folder")
    group.addoption("--solgrade-rubric", metavar="FILE", help="an edited rubric")
    group.addoption("--solgrade-starter", metavar="FILE", help="the course's starter")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    options = early_config.known_args_namespace
    if getattr(options, "solgrade", None):
        options.noconftest = True  # One in a student's folder would run unconfined.


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("solgrade"):
        from harness.pytest_plugin.items import GradingPlugin

        config.pluginmanager.register(GradingPlugin(config))
