"""Balancing the classes: the setting, the offer of it, and the pages that set it aside."""

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svm_engine import solve
from svm_explainer.analysis.support import restricted
from svm_explainer.course.text import whole_course
from svm_explainer.export import exported
from tests.app.visitor import BY_NAME, Visitor

COMMON = ";".join(f"{x1},{x2},-1" for x1 in range(-2, 3) for x2 in range(-1, 2))
IGNORED = f"points=1.5,0.5,1;0.5,0,1;{COMMON}"  # w = 0 at every c
BALANCED = f"/?{IGNORED}&balance_classes=on"
OFFER = "cheapest to ignore the smaller class"
UNWEIGHTED_PAGES = [
    *(
        f"/{lesson.name}?step={step.name}"
        for lesson, step in whole_course()
        if not BY_NAME[lesson.name].can_balance
    ),
    "/exercises?kind=own",
]


def test_a_balanced_scene_is_the_balanced_svc():
    scene = Visitor(BALANCED).scene
    X, y = scene.points.X, scene.points.y
    theirs = SVC(kernel="linear", C=scene.C, class_weight="balanced", tol=1e-9).fit(X, y)
    assert solve(scene.problem).decision_function(X) == approx(
        theirs.decision_function(X), abs=1e-5
    )


def test_links_and_scene_files_hold_the_setting():
    sender = Visitor(f"/?{IGNORED}").edit("set", balance_classes=True)
    assert Visitor(sender.address).scene.balance_classes
    file = exported(sender.state, "scene").content.decode()
    assert Visitor("/").edit("open_file", value=file).scene.balance_classes


def test_a_locked_formulation_cannot_be_balanced():
    assert not Visitor("/?lock=formulation").edit("set", balance_classes=True).scene.balance_classes


def test_a_part_of_the_points_keeps_its_bounds():
    problem, kept = Visitor(BALANCED).scene.problem, np.arange(1, 9)
    assert restricted(problem, kept).bounds == approx(problem.bounds[kept], rel=1e-14)


@pytest.mark.parametrize(
    ("link", "offered"),
    [
        (IGNORED, True),
        (f"{IGNORED}&kernel=rbf&c=0.1", True),  # it has a w, but calls every point −1
        (f"{IGNORED}&balance_classes=on", False),
        (f"points=0.5,0.5,1;-0.5,-0.5,1;{COMMON}", False),  # equal means: w stays 0
        ("points=0,0,1;2,2,1;0,2,-1;2,0,-1", False),
        (f"points=9,0,1;{COMMON}", False),
    ],
)
def test_balancing_is_offered_only_where_it_helps(link, offered):
    visitor = Visitor(f"/?{link}").wait()
    assert visitor.says(OFFER) == offered
    if offered:
        assert not visitor.says("Move a point")
        f = (
            visitor.edit("set", balance_classes=True).state.solution.margins
            * visitor.scene.points.y
        )
        assert f.min() < 0 < f.max()


@pytest.mark.parametrize("address", UNWEIGHTED_PAGES)
def test_a_page_whose_words_assume_one_bound_sets_the_balance_aside(address):
    visitor = Visitor(BALANCED).go(address).edit("show", source="mine")
    assert not visitor.scene.balance_classes
    assert not visitor.edit("set", balance_classes=True, c=3).scene.balance_classes
    assert visitor.go("/").scene.balance_classes
    assert not Visitor(f"{address}&{IGNORED}&balance_classes=on").scene.balance_classes


@pytest.mark.parametrize(
    ("own", "address", "source", "said"),
    [
        (BALANCED, "/margin?step=hinge", "mine", True),
        (BALANCED, "/imbalance?step=weight", "mine", True),
        (BALANCED, "/margin?step=hinge", "example", False),
        (BALANCED, "/imbalance?step=balanced", "mine", False),
        (BALANCED, "/regression?step=tube", "mine", False),
        (f"/?{IGNORED}", "/margin?step=hinge", "mine", False),
    ],
)
def test_a_step_says_when_it_sets_the_balance_aside(own, address, source, said):
    visitor = Visitor(own).go(address).edit("show", source=source)
    assert bool(visitor.says("“Balance the classes” is left out")) == said


def test_undo_in_a_lesson_balances_only_the_users_own_scene():
    visitor = Visitor(BALANCED)
    earlier = visitor.document
    visitor.edit("set", balance_classes=False).go("/margin").edit("show", source="mine")
    workspace = visitor.edit("restore", document=earlier).workspace
    assert (workspace.scene.balance_classes, workspace.own.balance_classes) == (False, True)


def test_the_words_name_the_weighted_bound_and_why_an_idle_point_matters():
    visitor = Visitor(BALANCED)
    assert visitor.stroke((-0.5, 0.5)).says("at the upper bound weight × c/n")
    visitor = Visitor(BALANCED).edit("set", tool="negative")
    assert visitor.stroke((-6, 0)).says("the weights follow the sizes of the classes")
