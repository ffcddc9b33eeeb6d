"""Who has a paper already, when a class comes again on another roster."""

import pytest

from minetutor.grading.lms.roster import candidates_in
from minetutor.publishing.quiz.candidates import match
from minetutor.publishing.quiz.papers import Paper

MOODLE = "Identifier,Full name,Email address,Grade\n"
CANVAS = "Student,ID,SIS Login ID,Section,Score\n"
PLAIN = "id,name,email\n"
BO = MOODLE + "Participant 1,Bo Park,bo@x.edu,\n"


def newcomers(tmp_path, first, second):
    """The ids of those on the second roster who get a new paper."""
    path = tmp_path / "roster.csv"
    path.write_text(first, "utf-8")
    papers = {
        each.label: Paper(0, each.student, each.name, each.label, b"", list(each.ids), each.source)
        for each in candidates_in(path)
    }
    path.write_text(second, "utf-8")
    return [each.student for each in match(candidates_in(path), papers).newcomers]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (BO, CANVAS + '"PARK, Bó",7,bpark,A,\n"Li, Al",8,ali,A,\n', ["ali"]),
        (BO, CANVAS + '"Park, Robert",7,BO@x.edu,A,\n', []),
        (PLAIN + "p1,Robert Park,bo@x.edu\n", BO, []),
        (BO, MOODLE + "Participant 2,Bo Park,other@x.edu,\n", ["other@x.edu"]),
        (BO, PLAIN + "p2,Bo Park,other@x.edu\n", ["p2"]),
        (BO, PLAIN + "p2,Al Park,\n", ["p2"]),
        (PLAIN + "p1,Bo Park,\n", PLAIN + "p2,Bo Park,\n", ["p2"]),
        (
            BO + "Participant 2,Bo Park,other@x.edu,\n",
            CANVAS + '"Park, Bo",7,p1,A,\n"Park, Bo",8,p2,A,\n',
            [],
        ),
        (  # Moodle numbers its participants afresh in each assignment.
            MOODLE + "Participant 1,Bo Park,,\n",
            MOODLE + "Participant 1,Al Li,,\nParticipant 2,Bo Park,,\n",
            ["1"],
        ),
        (MOODLE + "Participant 1,,,\n", MOODLE + "Participant 1,Bo Park,,\n", []),
        (MOODLE + "Participant 1,,,\n", MOODLE + "Participant 1,,,\nParticipant 2,,,\n", ["2"]),
    ],
)
def test_only_a_new_student_gets_a_new_paper(tmp_path, first, second, expected):
    assert newcomers(tmp_path, first, second) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (BO, CANVAS + '"Park, Robert",7,bpark,A,\n'),
        (BO, CANVAS + '"Park, Bo",7,p1,A,\n"Park, Bo",8,p2,A,\n'),
        (MOODLE + "Participant 1,,,\n", CANVAS + '"Park, Bo",7,bpark,A,\n'),
    ],
)
def test_a_student_who_may_have_a_paper_is_not_given_another(tmp_path, first, second):
    with pytest.raises(ValueError, match="may already have the paper for"):
        newcomers(tmp_path, first, second)
