def test_a_second_start_opens_the_one_that_is_running(start):
    link = start("open", BROWSER="true").line_with("http://").split()[-1]
    again = start("open", BROWSER="true").given("")
    assert (again.status, again.out.split()[-1]) == (0, link)
