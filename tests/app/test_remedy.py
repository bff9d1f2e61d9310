"""Wherever the sliders go, a built-in example is certified or is one click from that."""

from itertools import product

import pytest

from svm_engine import Status, solve
from svm_explainer.scene import Scene
from svm_explainer.scene.examples import EXAMPLES
from svm_explainer.scene.remedy import remedy

KERNELS = [{"kernel": "linear"}, {"kernel": "rbf"}] + [
    {"kernel": "poly", "degree": degree} for degree in range(1, 9)
]
MARGINS = [{"margin": "soft", "c": c} for c in (0.01, 10, 1e4)] + [{"margin": "hard"}]


def uncertified(example, **size):
    start = Scene.opening().set(example=example, **size).with_example()
    for kernel, margin, gamma, bias in product(KERNELS, MARGINS, (0.01, 1, 100), (True, False)):
        scene = start.set(gamma=gamma, bias=bias, **kernel, **margin)
        if solve(scene.problem).status == Status.IMPRECISE:
            yield scene


def test_every_uncertified_example_has_a_remedy_that_is_certified():
    scenes = [scene for example in EXAMPLES for scene in uncertified(example)]
    scenes += [*uncertified("blobs", n=200, noise=1), *uncertified("moons", n=200, noise=1)]
    assert len(scenes) > 10
    for scene in scenes:
        title, nearby = remedy(scene)
        assert title and solve(nearby.problem).status == Status.OPTIMAL


def test_the_penguins_certify_under_every_polynomial():
    assert [scene for scene in uncertified("penguins") if scene.kernel == "poly"] == []


@pytest.mark.parametrize(
    ("settings", "title", "changed"),
    [
        ({"kernel": "rbf", "gamma": 0.01, "margin": "hard"}, "Raise γ to 0.1", {"gamma": 0.1}),
        (
            {"kernel": "poly", "gamma": 100.0, "degree": 8, "margin": "soft", "c": 0.01},
            "Lower γ to 10",
            {"gamma": 10.0},
        ),
    ],
)
def test_gamma_goes_the_way_that_helps(settings, title, changed):
    scene = Scene.opening().set(**settings)
    assert solve(scene.problem).status == Status.IMPRECISE
    found, nearby = remedy(scene)
    assert found == title and nearby == scene.set(**changed)
