from harness.sandbox.worker_code import worker_modules


def test_a_worker_is_sent_nothing_that_grades_or_starts_workers():
    names = worker_modules().keys()
    rooms = {name.split(".")[1] for name in names if "." in name}
    assert rooms.isdisjoint({"assignment", "grading", "marks", "blame", "solitaire"})
    assert "harness.sandbox.process" not in names
