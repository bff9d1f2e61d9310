"""Where the Share panel's link, embed code and QR code point."""

import html

import numpy as np
import pytest

from svm_explainer.scene.document import write_file
from svm_explainer.ui.sharing import STATIC_HOST_LENGTH, _qr_code
from tests.app.visitor import Visitor

SITE = "https://name.github.io/svm-explainer/"
BLOCKED, LOCAL, LONG = "Browsers block", "this computer only", "a link this long"


class Lecturer(Visitor):
    """Has Share open in a browser that remembers the site."""

    def __init__(self, address="/", at="http://class.test/"):
        self.browser = {"address": at}
        super().__init__(address)
        self.edit("set", panel="share")

    def _ask(self, request):
        super()._ask(request | self.browser)
        if "site" in self.reply:
            self.browser["site"] = self.reply["site"]
        return self

    def enter(self, entry):
        return self.edit("set_site", value=entry)

    def labelled(self, label):
        elements = [self.reply["view"]]
        for element in elements:
            if element["attributes"].get("aria-label") == label:
                return element
            elements += [x for x in element["children"] if isinstance(x, dict) and "tag" in x]
        raise LookupError(label)

    def box(self, label):
        return self.labelled(label)["attributes"]["value"]

    @property
    def warnings(self):
        return [warning for warning in (BLOCKED, LOCAL, LONG) if self.says(warning)]


@pytest.mark.parametrize(
    ("entry", "site"),
    [
        (SITE, SITE),
        ("name.github.io/svm-explainer", SITE),
        (" HTTPS://NAME.github.io/svm-explainer/index.html\n", SITE),
        (f"<{SITE}>", SITE),
        (f"{SITE}.", SITE),
        (f"{SITE}margin", SITE),
        (f"{SITE}/glossary/index.html#dual", SITE),
        pytest.param(f"{SITE}exercises/?v=2&packed={'x' * 9000}", SITE, id="a long link"),
        ("name.github.io", "https://name.github.io/"),
        ("name.github.io/kernels/margin/", "https://name.github.io/kernels/"),
        ("uni.test/~Ada/ML%20course", "https://uni.test/~Ada/ML%20course/"),
        ("http://teaching:8080/svm?c=3", "http://teaching:8080/svm/"),
        ("192.168.1.5:8501", "http://192.168.1.5:8501/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("[::1]:8000", "http://[::1]:8000/"),
        ("  ", ""),
    ],
)
def test_an_address_is_taken_as_people_paste_it(entry, site):
    assert Lecturer().enter(entry).enter(entry).box("Site") == site
    assert (
        Lecturer()
        .enter(entry)
        .send(None)
        .box("Link")
        .startswith(f"{site or 'http://class.test/'}?")
    )


@pytest.mark.parametrize(
    "entry",
    [
        *(
            "my site",
            "svm-explainer",
            "name/svm-explainer",
            "/svm/",
            "?c=3",
            "https://",
            "https:/x.test",
        ),
        *("javascript:alert(1)", "ftp://uni.test/", "file:///site/index.html", r"C:\site"),
        *("ada@uni.test", "https://ada:secret@uni.test/", 'https://uni.test/"><b>x'),
        *("uni.test:port", "uni.test:99999", "http://[", pytest.param(SITE + "x" * 300, id="long")),
    ],
)
def test_anything_else_is_refused_and_the_site_stays(entry):
    user = Lecturer().enter(SITE).enter(entry)
    assert user.says("is not a web address")
    assert user.box("Site") == user.browser["site"] == SITE


def test_the_repository_is_not_taken_for_its_site():
    user = Lecturer().enter("https://github.com/name/svm-explainer")
    assert user.says("That is a repository") and user.box("Site") == ""


@pytest.mark.parametrize(
    ("address", "folder"),
    [("/?example=xor", ""), ("/margin?step=2", "margin/"), ("/exercises?kind=solve", "exercises/")],
)
def test_the_link_the_embed_and_the_qr_code_point_to_the_site_until_it_is_cleared(address, folder):
    user = Lecturer(address)
    own = user.box("Link")
    link = f"{SITE}{folder}?{own.partition('?')[2]}"
    assert user.enter(SITE).box("Link") == link
    assert f'src="{html.escape(link)}&amp;embed=true"' in user.box("Embed")
    assert user.labelled("QR code") == _qr_code(link)
    assert user.enter("").box("Link") == own


def test_no_link_or_file_holds_the_site():
    user = Lecturer().enter(SITE)
    assert "github" not in f"{user.document}{user.reply['link']}{write_file(user.scene)}"
    assert not user.reply["undoable"]
    file = write_file(user.scene).decode().replace("{", '{"site": "https://other.test/",', 1)
    for operation, arguments in [
        ("open_link", {"link": "site=https://other.test/&set_site=https://other.test/"}),
        ("open_file", {"value": file}),
    ]:
        assert "site" not in user.edit(operation, **arguments).reply
        assert user.edit("set", panel="share").box("Link").startswith(SITE)


@pytest.mark.parametrize(
    ("at", "site", "warnings"),
    [
        ("http://class.test/", "", [BLOCKED]),
        ("http://localhost:8501/", "", [LOCAL]),
        ("https://class.test/", "", []),
        ("http://localhost:8501/", SITE, []),
        ("https://class.test/", "http://localhost.test/", [BLOCKED]),
    ],
)
def test_the_panel_says_where_a_link_will_not_work(at, site, warnings):
    assert Lecturer(at=at).enter(site).warnings == warnings


def test_a_link_may_be_too_long_for_a_static_host():
    places = np.random.default_rng(0).uniform(-3, 3, (400, 2)).tolist()
    points = ";".join(f"{x},{y},{1 if x > y else -1}" for x, y in places)
    user = Lecturer(f"/?points={points}", at="https://class.test/")
    assert len(user.box("Link")) > STATIC_HOST_LENGTH and user.warnings == []
    assert user.enter(SITE).warnings == [LONG]
