"""What the tools do to a scene, and what the page then says."""

import pytest

from svm_engine import solve
from tests.app.visitor import Visitor

TWO = "/?points=1,0,1;-1,0,-1&window=-4,4,-3,3"


def rows(visitor):
    return visitor.scene.points.rows.tolist()


def test_a_click_adds_the_chosen_class_and_shift_the_other():
    visitor = Visitor(TWO).stroke((2.125, 1)).stroke((0, 2), shift=True)
    assert rows(visitor)[2:] == [[2.125, 1, 1], [0, 2, -1]]


def test_a_click_on_a_point_stacks_another_and_a_drag_moves_it():
    assert rows(Visitor(TWO).stroke((1, 0))) == [[1, 0, 1], [-1, 0, -1], [1, 0, 1]]
    assert rows(Visitor(TWO).stroke((1.05, 0), (2.05, 1))) == [[2, 1, 1], [-1, 0, -1]]


def test_snap_puts_points_on_the_grid():
    assert rows(Visitor(f"{TWO}&snap=on").stroke((2.1, 0.7)))[2] == [2, 0.5, 1]


def test_erase_and_flip_take_what_the_pointer_sweeps_over():
    assert rows(Visitor(f"{TWO}&tool=erase").stroke((-3, 0), (3, 0))) == []
    assert rows(Visitor(f"{TWO}&tool=flip").stroke((1, 0.05))) == [[1, 0, -1], [-1, 0, -1]]


def test_sprayed_points_stay_put_as_the_stroke_grows():
    short, long = (rows(Visitor(f"{TWO}&brush=on").stroke((0, 2), (end, 2))) for end in (1, 3))
    assert 7 < len(short) < len(long)
    assert long[: len(short)] == short


@pytest.mark.parametrize(("hold", "c"), [("c", 10), ("ceiling", 15)])
def test_the_user_chooses_whether_c_or_the_ceiling_stays(hold, c):
    assert Visitor(f"{TWO}&hold={hold}").stroke((3, 0)).scene.c == c


def test_a_full_scene_refuses_one_more_point():
    visitor = Visitor("/?n=5000").stroke((0, 0))
    assert visitor.says("at most 5,000 points")
    assert len(visitor.scene.points) == 5000


@pytest.mark.parametrize(("name", "value"), [("c", "abc"), ("c", "0"), ("C", "-1"), ("gamma", "")])
def test_a_bad_entry_is_named_and_changes_nothing(name, value):
    visitor = Visitor(TWO).edit("assign", name=name, value=value)
    assert visitor.says(f"{name} must be a number")
    assert visitor.scene == Visitor(TWO).scene


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ({"operation": "add"}, "the points"),
        ({"operation": "clear"}, "the points"),
        ({"operation": "set", "example": "xor"}, "the points"),
        ({"operation": "assign", "name": "c", "value": 1}, "the value of c"),
    ],
)
def test_a_lock_holds_and_is_named(edit, named):
    visitor = Visitor(f"{TWO}&lock=points,c")
    before = visitor.scene
    assert visitor.send(edit).scene == before
    assert visitor.says(f"has locked {named}")
    assert visitor.edit("set", kernel="rbf").scene.kernel == "rbf"


@pytest.mark.parametrize("setting", [{"noise": 0.8}, {"n": 9}, {"seed": 4}])
def test_the_generators_settings_never_replace_the_users_points(setting):
    visitor = Visitor("/").stroke((3, 3)).edit("set", panel="tools")
    drawn = visitor.scene.points
    assert not visitor.says("Another sample")
    assert visitor.edit("set", **setting).scene.points == drawn
    assert Visitor("/").edit("set", panel="tools").says("Another sample")


def test_an_example_takes_its_own_settings_away_with_it():
    visitor = Visitor("/").edit("set", example="four_corners").edit("set", example="blobs")
    assert visitor.scene.model() == Visitor("/").scene.model()
    assert Visitor("/?margin=hard").edit("set", example="moons").scene.hard


@pytest.mark.parametrize(
    ("typed", "c"), [("0,5", 0.5), ("1e−2", 0.01), (" 1E+3 ", 1000), ("0,125", 0.125)]
)
def test_a_box_takes_numbers_as_people_type_them(typed, c):
    assert Visitor(TWO).edit("assign", name="c", value=typed).scene.c == c


def test_a_comma_that_could_mean_thousands_is_asked_about():
    assert Visitor(TWO).edit("assign", name="c", value="1,500").says("write 1500 or 1.500")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("example=empty", "no points yet"),
        ("points=1,1,1;2,3,1", "Add a point of class −1"),
        ("points=0,0,1;2,2,1;0,2,-1;2,0,-1&margin=hard", "lies among the points of both"),
        ("points=1,1,1;2,2,-1&margin=hard&bias=off", "No line through the origin"),
        ("points=0,0,-1;2,0,1;2,0,1&margin=hard", "Some points are stacked"),
        ("example=fourteen_points", "these are the ones of least norm"),
        ("points=22,21000,-1;25,83000,-1;33,118000,1", "dwarfs the other"),
    ],
)
def test_a_degenerate_scene_gets_its_own_sentence(link, words):
    assert Visitor(f"/?{link}").says(words)
    assert not Visitor("/").says(words)


def test_the_sentence_blames_the_ceiling_when_an_idle_point_moves_the_boundary():
    assert Visitor(f"{TWO}&c=1").stroke((9, 0)).says("the upper bound c/n changed with n")
    assert Visitor(f"{TWO}&c=100").stroke((9, 0)).says("The boundary stays where it was")


def test_standardising_gives_both_features_unit_spread():
    scene = Visitor("/?example=penguins").edit("standardise").scene
    assert scene.points.X.std(axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(
    "link", ["", "&example=blobs&margin=soft&bias=on", "&example=separable&margin=hard&bias=off"]
)
def test_better_moves_close_the_bounds_in_on_the_optimum(link):
    visitor = Visitor(f"/duality_game?step=4{link}")
    for share in (0.5, 0.5, 0.5, 1):
        visitor.edit("improve", share=share)
    scene = visitor.scene
    best = solve(scene.problem).primal
    assert len(scene["lowers"]) == 5  # the opening bound, and one for each move
    assert max(scene["lowers"]) <= min(scene["uppers"]) + 1e-12
    assert (max(scene["lowers"]), min(scene["uppers"])) == pytest.approx((best, best))


def test_each_student_gets_their_own_problem_whatever_the_case_of_their_name():
    ann, shouted, bob = (
        Visitor(f"/exercises?personal=on&student={name}") for name in ("ann", "ANN+", "bob")
    )
    points = [visitor.page.shown(visitor.scene).points for visitor in (ann, shouted, bob)]
    assert points[0] == points[1] != points[2]


def test_a_point_on_the_margin_with_no_multiplier_is_not_called_clear():
    visitor = Visitor(f"{TWO}&margin=hard").stroke((1, 2))
    assert visitor.says("is on the margin, yet its α is 0")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("example=three_points&victim=2", "nothing to separate"),
        ("example=three_points&victim=1", "has not moved"),
        ("example=three_points&victim=0", "has moved"),
        ("points=1,0,1;2,0,1;-3,0,-1&margin=hard&bias=off", "the margin has changed"),
    ],
)
def test_deleting_one_point_is_described_truly(link, words):
    assert Visitor(f"/support_vectors?step=5&deleted=one&{link}").says(words)


def test_unbalanced_multipliers_do_not_follow_the_student_to_other_steps():
    visitor = Visitor("/duality_game?step=8").stroke((1, 0), (1, 0.9), operation="drag_multiplier")
    assert visitor.says("moves b ever further")
    assert not visitor.edit("step", to="optimizer").says("moves b ever further")


@pytest.mark.parametrize("hiding", ["answer=hidden", "hide=answer"])
def test_a_hidden_answer_stays_out_of_the_sentence_but_a_problem_does_not(hiding):
    step = "/support_vectors?step=5&deleted=others"
    assert Visitor(step).says("has not moved")
    assert not Visitor(f"{step}&{hiding}").says("has not moved")
    assert not Visitor(f"/?{hiding}").says(" on the edge of the margin, ")
    assert Visitor(f"/?example=xor&margin=hard&{hiding}").says("a hard margin is impossible")


def test_an_answer_that_the_link_hides_cannot_be_revealed():
    visitor = Visitor("/?hide=answer").edit("set", answer="shown")
    assert visitor.scene.hides_answer
    assert not visitor.says("Reveal")
    assert Visitor("/?answer=hidden&present=on").says("Reveal")
