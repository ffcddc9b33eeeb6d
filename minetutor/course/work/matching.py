"""Finding the cell of today's lessons that each cell of a student's copy is a version of."""

from collections import Counter
from collections.abc import Callable

from minetutor.course import notebook_files
from minetutor.course.work.copies import Copy
from minetutor.course.work.lessons import Lessons, Place

# This key in a cell's metadata marks an answer whose exercise had no place in the course.
# Its value is the fingerprint of the cell that was handed out.
LEFT_OVER = "left_over"


def home_of(copy: Copy, lessons: Lessons) -> str | None:
    """The lesson that a copy is of. After a renaming, that is the one with most of its cells."""
    if copy.origin in lessons.by_name:
        return copy.origin
    shared: Counter[str] = Counter()
    for fingerprint in copy.handed_out.values():
        shared.update({place.lesson for place in lessons.by_fingerprint[fingerprint]})
    for lesson, count in shared.most_common(1):
        if count > len(copy.handed_out) / 2:
            return lesson
    return None


class Matcher:
    """Matches one copy's cells with places. No two cells get the same place.

    Cells go by the ids that they were handed out with. Each rule gives a cell's possible places,
    the best first.
    """

    def __init__(self, copy: Copy, lessons: Lessons) -> None:
        self.copy = copy
        self.lessons = lessons
        self.home = home_of(copy, lessons)
        keys = lessons.keys_in(copy.notebook["cells"], self.home or copy.origin)
        self.keys = {cell_id: keys.get(cell["id"], "") for cell_id, cell in copy.cells.items()}
        self.places: dict[str, Place] = {}
        self.deleted_fingerprints = {
            copy.handed_out[cell_id] for cell_id in copy.handed_out.keys() - copy.cells.keys()
        }

        self.only_in: Counter[str] = Counter()  # how many of the cells each lesson alone now has
        for fingerprint in set(copy.handed_out.values()):
            places = lessons.by_fingerprint[fingerprint]
            if len(places) == 1:
                self.only_in[places[0].lesson] += 1

        handed_out = [cell_id for cell_id in copy.cells if cell_id in copy.handed_out]
        added = [cell_id for cell_id in copy.cells if cell_id not in copy.handed_out]
        for rule in self.unchanged, self.same_exercise, self.same_text, self.same_id:
            self.apply(rule, handed_out)
        # A cell that the student added may stand for one that they deleted.
        for rule in self.same_id, self.same_exercise, self.same_text_at_home:
            self.apply(rule, added)

    def apply(self, rule: Callable[[str], list[Place]], cell_ids: list[str]) -> None:
        taken = set(self.places.values())
        for cell_id in cell_ids:
            if cell_id in self.places:
                continue
            free = [place for place in rule(cell_id) if place not in taken]
            if free:
                self.places[cell_id] = free[0]
                taken.add(free[0])

    def first_fingerprint(self, cell_id: str) -> str:
        """A cell's fingerprint as it was handed out or, if the student added it, as it is."""
        handed_out = self.copy.handed_out.get(cell_id)
        return handed_out or notebook_files.fingerprint_of(self.copy.cells[cell_id])

    def unchanged(self, cell_id: str) -> list[Place]:
        """The very cell that was handed out."""
        return [place for place in self.same_text_at_home(cell_id) if place.cell_id == cell_id]

    def same_exercise(self, cell_id: str) -> list[Place]:
        """The cells for the same exercise, in this lesson and then in any other."""
        key = self.keys[cell_id]
        at_home = [place for place in self.lessons.by_key[key] if place.lesson == self.home]
        answer_places = self.lessons.answer_places(key)
        at_home.sort(key=lambda place: (place.cell_id != cell_id, place not in answer_places))
        return at_home + [place for place in answer_places if self.may_move(cell_id, place)]

    def may_move(self, cell_id: str, place: Place) -> bool:
        """Whether a cell is this copy's answer, and not one pasted in from the other lesson."""
        if cell_id in self.copy.handed_out or LEFT_OVER in self.copy.cells[cell_id]["metadata"]:
            return True
        return self.lessons.fingerprints[place] in self.deleted_fingerprints

    def same_text_at_home(self, cell_id: str) -> list[Place]:
        places = self.lessons.by_fingerprint[self.first_fingerprint(cell_id)]
        return [place for place in places if place.lesson == self.home]

    def same_text(self, cell_id: str) -> list[Place]:
        """The cells that were handed out with the same text.

        One in another lesson counts if there is a sign that it has moved there. Without one, it
        may be a line that the two lessons happened to share, such as an import.
        """
        places = self.lessons.by_fingerprint[self.first_fingerprint(cell_id)]
        if len(places) == 1:
            [place] = places
            is_among_others = self.only_in[place.lesson] > 1
            if is_among_others or place.cell_id == cell_id or place in self.lessons.keys:
                return places
        return self.same_text_at_home(cell_id)

    def same_id(self, cell_id: str) -> list[Place]:
        """The cell with the same id, which has been rewritten, unless it is for something else."""
        place = Place(self.home or "", cell_id)
        if place not in self.lessons.cells:
            return []
        key = self.keys[cell_id]
        if key:
            is_alike = key == self.lessons.keys.get(place)
        else:  # The student may have deleted an exercise's `check`.
            is_code = self.copy.cells[cell_id]["cell_type"] == "code"
            is_alike = is_code or place not in self.lessons.keys
        return [place] if is_alike else []

    def deleted(self) -> set[Place]:
        """The places whose cells the student has deleted, and the lesson has not since changed."""
        deleted: set[Place] = set()
        for fingerprint in self.deleted_fingerprints:
            places = self.lessons.by_fingerprint[fingerprint]
            deleted.update(place for place in places if place.lesson == self.home)
        return deleted - set(self.places.values())
