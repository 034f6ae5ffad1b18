import re


def test_a_second_start_opens_the_one_that_is_running(start, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    running = start("open")
    link = re.search(r"http://\S+", running.process.stdout.readline())[0]
    again = start("open").given("")
    assert (again.status, link in again.out) == (0, True)
