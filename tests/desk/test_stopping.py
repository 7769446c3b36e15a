"""However the desk is stopped, the upload files agree with the journal, or it says why not."""

import errno
import signal
import subprocess
import sys
import urllib.parse
import urllib.request

import pytest

from harness.cli.review import open_desk
from harness.desk.idle_publisher import IdlePublisher
from harness.model.messages import InputError
from harness.reports.publish import Publisher
from tests.support.desk import Tab
from tests.support.downloads import grades, moodle_imports
from tests.support.marking import marking_run

pytestmark = pytest.mark.slow

# A pause that never comes, so that only stopping can write the files.
DESK = """
import runpy, signal
from harness.desk import idle_publisher

idle_publisher.IDLE_SECONDS = 600
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
runpy.run_module("harness", run_name="__main__")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="These signals cannot be sent there")
@pytest.mark.parametrize("names", ["SIGINT", "SIGTERM", "SIGHUP SIGHUP"])
def test_the_last_decision_reaches_the_upload_files(tmp_path_factory, names):
    run = marking_run(tmp_path_factory)
    form = urllib.parse.urlencode(Tab(run).form("1", "design") | {"score": "4"}).encode()
    command = [sys.executable, "-c", DESK, "review", run, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            opener.open(url + "decide", form).close()
            for name in names.split():
                process.send_signal(getattr(signal, name))
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert grades(run)["1"][0] == "4"
    assert len(moodle_imports(run / "upload/worksheet.csv")) == 1


def test_a_file_that_cannot_be_written_is_named(tmp_path_factory, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied", "worksheet.csv")

    desk = open_desk(marking_run(tmp_path_factory))
    desk.run.uploads = None
    monkeypatch.setattr(Publisher, "publish_marks", refuse)
    with pytest.raises(InputError, match=r'"worksheet.csv" is out of date.*solgrade export'):
        IdlePublisher(desk).finish()
