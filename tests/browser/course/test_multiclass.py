"""Many classes: each step's task, and what the step claims."""

from itertools import combinations

import numpy as np
from pytest import approx

from svm_explainer.export import exported
from tests.app.visitor import Visitor
from tests.browser.course.drawing import apart
from tests.browser.course.reference import SVM, linear, rbf
from tests.browser.course.student import task
from tests.browser.course.test_course import PHONE

MIDDLE = (0.1, 0.1)  # of the first example, where no class is near


def points(drawing):
    """Return the places of the points, and their classes."""
    groups = [drawing.in_units(trace.spots) for trace in drawing.all("points")]
    return np.vstack(groups), np.repeat(range(len(groups)), [len(group) for group in groups])


def against_rest(X, classes, c, kernel=linear):
    return [SVM(X, np.where(classes == k, 1.0, -1.0), c, kernel=kernel) for k in np.unique(classes)]


def pair(X, classes, j, k, c):
    seen = np.isin(classes, (j, k))
    return SVM(X[seen], np.where(classes[seen] == j, 1.0, -1.0), c * seen.mean())


def votes(X, classes, c, places):
    counts = np.zeros((classes.max() + 1, len(places)))
    for j, k in combinations(np.unique(classes), 2):
        counts[np.where(pair(X, classes, j, k, c).f(places) > 0, j, k), range(len(places))] += 1
    return counts


def covers(drawing, name, places):
    """Say which places are in a filled trace: a ray from them crosses its outline an odd time."""
    x, y = np.transpose(places)[:, :, None]
    crossings = np.zeros(len(places), dtype=int)
    for piece in drawing.pieces(name):
        (x0, y0), (x1, y1) = piece.T, np.roll(piece, 1, axis=0).T
        beyond = ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) * (y1 - y0) > 0
        crossings += np.sum(((y0 > y) != (y1 > y)) & beyond, axis=1)
    return crossings % 2 == 1


def scattered(drawing):
    return drawing.in_units(np.random.default_rng(0).uniform(0, drawing.size, (1000, 2)))


def colours_the_winners(drawing, merits, places):
    """Each class's region is where its merit alone is the highest, but for a pixel at the edge."""
    best = merits == merits.max(axis=0)
    drawn = np.array([covers(drawing, region, places) for region in drawing.all("region")])
    return np.mean((drawn != (best & (best.sum(axis=0) == 1))).any(axis=0)) < 0.01


@task("multiclass", "one-vs-rest")
def test_the_highest_score_settles_the_places_that_are_not_claimed_once(student):
    plane = student.see()
    svms, places = against_rest(*points(plane), student.c), scattered(plane)
    scores = np.array([svm.f(places) for svm in svms])
    claims = np.sum(scores > 0, axis=0)
    assert all(
        svm.is_drawn(plane, line) for svm, line in zip(svms, plane.all("boundary"), strict=True)
    )
    for name, wanted in (("unclaimed", claims == 0), ("claimed twice or more", claims > 1)):
        assert np.sum(covers(plane, name, places) != wanted) < 0.05 * wanted.sum()
    student.drag(student.handle("new"), MIDDLE)
    assert "No class claims it" in student.caption
    assert student.said == approx([svm.f(student.handle("new"))[0] for svm in svms], abs=0.02)
    assert not student.done
    assert colours_the_winners(student.press("Highest score wins").see(), scores, places)


@task("multiclass", "one-vs-one")
def test_the_votes_are_tied_in_the_triangle(student):
    plane = student.see()
    places = scattered(plane)
    counts = votes(*points(plane), student.c, places)
    tied = counts.max(axis=0) == 1
    assert colours_the_winners(plane, counts, places)
    assert np.sum(covers(plane, "tie", places) != tied) < 0.05 * tied.sum()
    assert (student.slot("classes"), student.slot("pairs")) == (3, 3)
    assert student.drag(student.handle("new"), MIDDLE).said == [1, 1, 1]


@task("multiclass", "one-svm")
def test_the_svm_of_a_pair_ignores_the_third_class(student):
    X, classes = points(student.see())
    assert against_rest(X, classes, student.c)[0].is_drawn(student.see())
    student.page.get_by_label("SVM to show").select_option(label="A vs B")
    plane, best = student.settle().see(), pair(X, classes, 0, 1, student.c)
    assert apart(plane.marks("support"), best.X[best.support]) < plane.pixel
    assert apart(plane.marks("not seen"), X[classes == 2]) < plane.pixel
    assert best.is_drawn(student.drag(X[-1], (-1.0, 0.3)).see())


@task("multiclass", "compare")
def test_one_vs_rest_loses_points_of_the_middle_class_until_it_can_bend(student):
    def leads(kernel):
        """Return how far each point's own class is ahead of the best other."""
        with np.errstate(invalid="ignore"):  # the middle class's w is 0, up to rounding
            scores = np.array([svm.f(X) for svm in against_rest(X, classes, student.c, kernel)])
        own = classes == np.arange(3)[:, None]
        return np.sum(scores * own, axis=0) - np.where(own, -np.inf, scores).max(axis=0)

    left, right = student.see(), student.see("plane-2")
    X, classes = points(left)
    marked = np.linalg.norm(X[:, None] - left.marks("mistake"), axis=2).min(axis=1) < left.pixel
    lead = leads(linear)  # some points lie right on a boundary
    assert lead[marked].max() < 0.001
    assert lead[~marked].min() > -0.001
    assert set(classes[marked]) == {1}
    assert colours_the_winners(
        right, votes(X, classes, student.c, scattered(right)), scattered(right)
    )
    assert student.said == [len(X), marked.sum(), 0]
    assert student.press("RBF").said[1] == np.sum(leads(rbf(0.5)) < 0) == 0


@task("multiclass", "penguins")
def test_cheap_slack_loses_the_smallest_species(student):
    X, classes = student.scene.points.X, student.scene.points.numbers  # some birds hide others
    called = votes(X, classes, student.c, X).argmax(axis=0)
    table = [[np.sum((classes == j) & (called == k)) for k in range(3)] for j in range(3)]
    assert student.table() == table
    student.slide_until("c", 0, lambda: not np.any(np.array(student.table())[:, 0]), stride=0.05)


@task("multiclass", "recap")
def test_ten_svms_follow_c_in_the_browser_alone(student):
    X, classes = points(student.see())
    with student.requests_held() as requests:
        plane = student.hold_slider("c", 0.5).see()
        places = scattered(plane)
        assert student.c < student.scene.c / 5
        assert colours_the_winners(plane, votes(X, classes, student.c, places), places)
        assert requests() == 0
    student.release().answer(right="45")


def test_a_finger_and_the_keyboard_add_points_of_further_classes(newcomer):
    student = newcomer(**PHONE).open("/multiclass?step=one-vs-one").press("D")
    student.plot().scroll_into_view_if_needed()
    student.page.touchscreen.tap(*student.pixel((-3, -3)))
    student.settle().page.locator("[data-key=plane]").focus()
    plane = student.key("5", "Enter").see()
    assert apart(plane.marks("D"), [(-3, -3)]) < 2 * plane.pixel
    assert apart(plane.marks("E"), [(0, 0)]) < plane.pixel
    assert student.slot("pairs") == 10


def test_the_exported_page_follows_c_with_all_five_classes(newcomer, tmp_path):
    file, student = tmp_path / "svm.html", newcomer()
    file.write_bytes(exported(Visitor("/multiclass?step=recap").state, "html").content)
    student.page.goto(file.as_uri())
    student.plot().wait_for()
    plane = student.hold_slider("c", 0.5).see()
    places = scattered(plane)
    assert student.c < 20
    assert colours_the_winners(plane, votes(*points(plane), student.c, places), places)
