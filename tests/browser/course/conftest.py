import pytest

pytest.register_assert_rewrite("tests.browser.course.student")

from tests.browser.course.student import Student  # noqa: E402

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all the steps of a lesson."""
    with browser.new_context(viewport=LAPTOP) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def other_profile(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        yield context


@pytest.fixture
def friend(other_profile, server):
    """A new tab in another browser profile, which remembers nothing but the files in its cache."""
    with other_profile.new_page() as page:
        page.add_init_script("localStorage.clear()")
        friend = Student(page, server.url)
        yield friend
    assert friend.errors == []


@pytest.fixture
def student(tab, server):
    student = Student(tab, server.url)
    yield student
    assert student.errors == []


@pytest.fixture
def newcomer(visit):
    """Return a function that brings a student with a browser profile of their own."""

    def new_student(**options):
        visitor = visit(**options)
        return Student(visitor.page, visitor.url)

    return new_student
