from tests.fixtures.cast import pages

MARK = "Tablebots-Player"


def test_an_answer_to_a_script_says_whom_it_was_made_for(owner):
    for asked in ({"HX-Request": "true"}, {"X-Requested-With": "XMLHttpRequest"}):
        for path in ("/healthz", "/nothing-here/", "/api/v1/account/"):
            assert pages(owner).get(path, headers=asked)[MARK] == str(owner.public_id)
            assert pages(None).get(path, headers=asked)[MARK] == "nobody"


def test_other_requests_do_not_look_up_who_is_logged_in(owner, django_assert_num_queries):
    client = pages(owner)
    with django_assert_num_queries(0):
        assert MARK not in client.get("/healthz")
