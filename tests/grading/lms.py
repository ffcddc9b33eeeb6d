"""Made-up downloads, in the forms that Moodle's and Canvas's source code writes."""

import csv
import io
import zipfile

from tests.grading.course import as_file

MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 17","Zoë Li",zoe@example.edu,"Submitted for grading",,100.00,Yes,"Monday, 1 February 2027, 9:00 AM",-,
"Participant 18","Bo Park",bo@example.edu,"Submitted for grading - 2 days 3 hours late",,100.00,Yes,"Thursday, 4 February 2027, 3:00 PM",-,"- see me"
"Participant 19","Bo Park",bpark@example.edu,"Submitted for grading",,100.00,Yes,"Monday, 1 February 2027, 9:30 AM",-,
"Participant 20","=Cy Diaz",cy@example.edu,"No submission",,100.00,Yes,-,-,
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (700),Assignment 1: Counting (701),Cascade (702),Current Score
,,,,,,Manual Posting,,
"    Points Possible",,,,,10.00,20.00,20.00,(read only)
"Li, Zoë",41,S001,zli,CS 101,9.00,,,90.00
"Park, Bo",42,S002,bpark,CS 101,7.50,,,75.00
"Diaz, Cy",43,S003,cdiaz,CS 101,,,,
"Ito, Di",44,S004,dito,CS 101,,EX,,
"Student, Test",99,,abc123,CS 101,,,,
"""
PLAIN = "id,last_name,first_name,email\nzli,Li,Zoë,zoe@example.edu\nbpark,Park,Bo,bo@example.edu\n"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else as_file(content))
    return path


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def saved_by_excel(text, encoding="windows-1252", delimiter=";"):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter).writerows(rows_of(text))
    return file.getvalue().encode(encoding)


def moodle_sheet(course, names, first=17, status=None, groups=None, blind=False, time="1 February"):
    """A worksheet whose participants are numbered from `first`."""
    rows = []
    for number, name in enumerate(names, first):
        row = {"Identifier": f"Participant {number}"}
        row |= (
            {}
            if blind
            else {"Full name": name, "Email address": f"{name.split()[0].lower()}@example.edu"}
        )
        row |= {"Status": (status or {}).get(name, "Submitted for grading")} | (
            {"Group": groups[name]} if groups else {}
        )
        row |= {
            "Grade": "",
            "Maximum grade": "100.00",
            "Last modified (submission)": time,
            "Last modified (grade)": "-",
        }
        rows.append(row)
    with (path := course.folder / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return path


def moodle_zip(course, work, first=17, name="submissions.zip", blind=False):
    """Whoever has None for their work is left out."""
    folders = [
        f"{'Participant' if blind else who}_{n}_assignsubmission_file"
        for n, who in enumerate(work, first)
    ]
    return zipped(
        course.folder / name, {f"{f}/work.ipynb": nb for f, nb in zip(folders, work.values()) if nb}
    )


def uploaded_marks(course, assignment="counting", by="Full name"):
    header, *rows = rows_of(
        (course.folder / "upload" / f"{assignment}-grades.csv").read_text("utf-8-sig")
    )
    return {row[header.index(by)]: row[header.index("Grade")] for row in rows}
