"""The Exercises page gives away no name and no answer, and loses no points."""

import re
from html import unescape

import orjson
import pytest

from svm_explainer.exercises import Kind, generate
from svm_explainer.exercises.view import WORKED_EXAMPLES
from svm_explainer.export import exported
from svm_explainer.page import State
from svm_explainer.scene import SceneError, Workspace
from tests.app.visitor import BY_NAME, Visitor

MY_SCENE = "/?points=1,2,1;-1,0,-1;3,3,1&c=7&margin=hard&window=-9,9,-9,9"
THEIR_SCENE = "kind=own&points=2,0,1;0,0,-1&margin=hard"


def go(visitor, page, link=None):
    visitor.page = BY_NAME[page]
    return visitor.send(link and {"operation": "open_link", "link": link})


def workspace(visitor):
    return Workspace.from_json(visitor.document)


def shared_link(visitor, **restrictions):
    visitor.edit("set", panel="share", **restrictions)
    return unescape(re.search(r'"http://class.test(/exercises\?[^"]+)"', visitor.raw.decode())[1])


def is_right(visitor):
    return visitor.edit("set", checked=True).says("✓ Right")


def test_neither_share_nor_the_address_holds_the_teachers_name_work_or_points():
    teacher = go(Visitor(MY_SCENE), "exercises", "kind=solve&problem=4&personal=on")
    teacher.edit("pose", name="student", value="Teacher").edit("answer", index=0, value="2/7")
    teacher.edit("set", checked=True, working=True)
    link = "v=2&kind=solve&problem=4&personal=on"
    assert teacher.reply["link"] == f"{link}&end=1"
    assert shared_link(teacher, link_hides=["answer"]) == f"/exercises?{link}&hide=answer&end=1"
    assert (teacher.scene["student"], teacher.scene["typed"]) == ("Teacher", "2/7")


def test_an_upload_does_not_stand_in_the_way_of_sharing_a_numbered_problem():
    teacher = Visitor("/data").upload(b"1,2,a\n2,4,a\n5,3,b")
    assert teacher.scene.points.origin == "upload"
    assert shared_link(go(teacher, "exercises")) == "/exercises?v=2&kind=support&problem=1&end=1"


def test_ones_own_scene_is_shared_with_its_points_and_without_the_work():
    teacher = go(Visitor(MY_SCENE), "exercises", "kind=own&typed=1/2&checked=on&student=Teacher")
    student = Visitor(shared_link(teacher)).scene
    assert student.model() == teacher.scene.model()
    assert (student["typed"], student["checked"], student["student"]) == ("", False, "")


@pytest.mark.parametrize("restriction", ["hide=answer", "lock=answer"])
@pytest.mark.parametrize("problem", [*(f"kind={kind}" for kind in Kind), THEIR_SCENE])
def test_a_withheld_answer_is_in_no_reply_and_no_file(restriction, problem):
    open_view = Visitor(f"/exercises?{problem}&working=on")
    student = Visitor(f"/exercises?{problem}&working=on&{restriction}")
    for giveaway in ("Worked solution", "Answer key", ". Answer"):
        assert open_view.says(giveaway)
        assert not student.says(giveaway)
    is_prediction = student.scene["kind"] in (Kind.LARGER_C, Kind.DELETE)
    assert (b'"meta":"boundary"' in student.raw) == is_prediction
    assert not student.says("afterwards")
    state = State.of(student.page, workspace(student))
    for name in ("key", "html", "csv", "script"):
        with pytest.raises(SceneError, match="hides the answer"):
            exported(state, name)
    assert rb"\begin{document}" in exported(state, "sheet").content


@pytest.mark.parametrize("restriction", ["hide=answer", "lock=answer"])
def test_the_answer_stays_hidden_on_every_page_and_after_a_lessons_link(restriction):
    student = Visitor(f"/exercises?{THEIR_SCENE}&{restriction}")
    for page in BY_NAME:
        go(student, page).edit("set", answer="shown")
        assert student.scene.hides_answer, page
    assert not go(student, "exercises", "kind=solve").says("Worked solution")
    assert go(student, "exercises", "v=2&kind=solve&problem=1&end=1").says("Worked solution")


def test_the_exported_page_has_the_worked_solution_and_no_name():
    user = Visitor("/exercises?kind=solve&personal=on&student=Zebedee")
    page = exported(State.of(user.page, workspace(user)), "html").content
    assert b"this is the optimum" in page
    assert b"Zebedee" not in page


def test_a_hidden_answer_leaves_errors_in_view_and_names_no_points():
    assert Visitor("/exercises?kind=solve&hide=answer&checked=on").says("is empty")
    assert Visitor("/exercises?kind=own&hide=answer").says("at most 20 points")
    everything = "/exercises?picked=0,1,2,3,4,5,6,7,8&checked=on"
    assert Visitor(everything).says("Look again at points")
    student = Visitor(f"{everything}&hide=answer")
    assert student.says("Complementary slackness")
    assert not student.says("Look again")


@pytest.mark.parametrize(
    "entries", [("1/3", "11/6", "2", "−3/2"), ("0,5", "1,5", "2", "−1,5")], ids=str
)
def test_a_typed_line_stays_as_it_was_typed_and_is_right(entries):
    student = Visitor("/exercises?kind=separator&problem=1")
    for index, value in enumerate(entries):
        student.edit("answer", index=index, value=value)
    assert is_right(student)
    assert all(b'"value":' + orjson.dumps(value) in student.raw for value in entries)
    assert is_right(student.stroke((2, -1.5), (1.1, 0.4), operation="answer"))
    assert student.edit("answer", index=0, value="two").says("is not a number")
    assert student.scene["typed"].split(";") == [*entries[:2], "1", "0.5"]


def test_an_older_links_line_is_read_as_the_fractions_that_it_stood_for():
    assert is_right(Visitor(f"/exercises?v=1&kind=separator&through={1 / 3},{11 / 6},2,-1.5"))


def test_every_box_takes_a_decimal_comma_and_the_minus_that_we_print():
    student = Visitor("/exercises?kind=own&points=0,0,1;2,0,-1;4,0,-1&margin=hard")
    for index, value in enumerate(("−1", "−0,0", "1,0", "0,5", "0,5", "−0")):
        student.edit("answer", index=index, value=value)
    assert is_right(student)


def test_typed_text_never_becomes_markup():
    text = "<img src=x>$a$**b**"
    student = Visitor("/exercises?kind=solve&personal=on").edit("pose", name="student", value=text)
    student.edit("answer", index=0, value=text).edit("set", checked=True)
    view = orjson.dumps(student.reply["view"]).decode()
    assert view.count("img src") == view.count(f'"value":"{text}"') == 2


@pytest.mark.parametrize(
    "link", ["kind=solve", "v=1&example=xor&n=6&c=3&kind=solve&problem=12", THEIR_SCENE]
)
def test_a_link_leaves_the_users_own_scene_as_it_is(link):
    user = Visitor(MY_SCENE)
    mine = user.scene
    go(user, "exercises", link).edit("zoom", factor=2).edit("answer", index=0, value="1")
    exercise = user.page.shown(user.scene)
    go(user, "playground")
    assert (user.scene.model(), user.scene.window) == (mine.model(), mine.window)
    go(user, "exercises")
    assert user.page.shown(user.scene).model() == exercise.model()
    assert user.scene["typed"] == "1"


def test_a_links_points_and_the_users_are_both_on_offer():
    user = go(Visitor(MY_SCENE), "exercises", THEIR_SCENE)
    assert user.says("Shared points")
    assert len(user.scene.points) == 2
    assert len(user.edit("show", source="mine").scene.points) == 3
    assert user.scene["kind"] == "own"
    assert len(user.edit("show", source="received").scene.points) == 2


def test_a_scene_file_is_worked_out_beside_the_users_own_points():
    file = orjson.dumps(Visitor("/?points=2,0,1;0,0,-1").document).decode()
    user = go(Visitor(MY_SCENE), "exercises").edit("open_file", value=file)
    assert (user.scene["kind"], len(user.scene.points)) == ("own", 2)
    assert len(workspace(user).own.points) == 3


def test_ones_own_scene_needs_no_name():
    user = go(Visitor(MY_SCENE), "exercises", "personal=on")
    assert not user.says("Worked solution")
    assert user.edit("pose", name="kind", value="own").says("Worked solution")


@pytest.mark.parametrize("example", WORKED_EXAMPLES)
def test_one_each_and_then_a_scene_that_is_too_large_is_no_dead_end(example):
    user = Visitor("/exercises?personal=on&problem=9").edit("pose", name="kind", value="own")
    mine = user.scene.model()
    assert user.says("at most 20 points")
    assert user.edit("open_example", name=example).says("Worked solution")
    assert rb"\begin{document}" in exported(user.state, "key").content
    assert Visitor(user.address).says("Worked solution")
    assert workspace(user).own.model() == mine
    user.edit("pose", name="kind", value="solve")
    assert (user.scene["personal"], user.scene["problem"]) == (True, 9)


@pytest.mark.parametrize("name", ["csv", "script"])
def test_a_calculation_exports_no_fit_that_it_does_not_show(name):
    with pytest.raises(SceneError, match="no fitted SVM"):
        exported(Visitor("/exercises?kind=gram").state, name)
    assert exported(Visitor("/exercises?kind=solve").state, name).content


def test_a_problem_number_poses_the_generated_exercise():
    student = Visitor("/exercises?kind=delete&problem=5")
    exercise = generate("delete", 5)
    assert is_right(student.edit("set", option=exercise.options.index(exercise.change)))
