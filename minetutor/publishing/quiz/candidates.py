"""Whom a quiz's papers are for, and which of them have a paper already.

Moodle and Canvas know a student by different ids. So a student has a paper if it has any of their
ids or, where their ids cannot be compared with the paper's, their name.
"""

import unicodedata
from collections import defaultdict
from typing import NamedTuple

from minetutor.publishing.quiz.papers import Paper

PLAIN_LIST = "list"  # the source of a roster that is not from an LMS

NameWords = frozenset[str]


class Candidate(NamedTuple):
    """Whom a paper is for: either a number, or a student on the roster."""

    number: int = 0
    student: str = ""  # the id that is printed
    name: str = ""
    ids: tuple[str, ...] = ()  # each one that lasts. Moodle's participant numbers do not.
    source: str = ""  # the kind of roster: "Moodle", "Canvas" or PLAIN_LIST

    @property
    def label(self) -> str:
        """What their paper is drawn for, and stored under."""
        if self.number:
            return f"paper {self.number}"
        return f"student {self.student.casefold()}"


class Matches(NamedTuple):
    by_id: dict[Candidate, Paper]
    by_name: list[Candidate]  # Their papers have other ids on them.
    newcomers: list[Candidate]


def numbered_candidates(count: int) -> list[Candidate]:
    return [Candidate(number) for number in range(1, count + 1)]


def match(candidates: list[Candidate], papers: dict[str, Paper]) -> Matches:
    """Who has a paper, and who needs one. If that is in doubt, it is a ValueError."""
    by_id = match_ids(candidates, papers)
    claimed = {paper.code for paper in by_id.values()}
    unclaimed = [paper for paper in papers.values() if paper.student and paper.code not in claimed]

    namesakes: dict[NameWords, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate not in by_id and not candidate.number:
            namesakes[name_words(candidate.name)].append(candidate)
    papers_by_name: dict[NameWords, list[Paper]] = defaultdict(list)
    for paper in unclaimed:
        papers_by_name[name_words(paper.name)].append(paper)

    by_name: list[Candidate] = []
    for name, group in namesakes.items():
        if name:
            found = match_namesakes(group, papers_by_name[name])
            by_name += found
            claimed.update(paper.code for paper in found.values())

    have_papers = {*by_id, *by_name}
    newcomers = [candidate for candidate in candidates if candidate not in have_papers]
    refuse_second_papers(newcomers, [paper for paper in unclaimed if paper.code not in claimed])
    return Matches(by_id, by_name, newcomers)


def match_ids(candidates: list[Candidate], papers: dict[str, Paper]) -> dict[Candidate, Paper]:
    """The paper of each candidate who has its label, or else shares an id with it."""
    found = {}
    unclaimed = dict(papers)
    for candidate in candidates:
        paper = unclaimed.get(candidate.label)
        if paper and is_same_label(candidate, paper):
            found[candidate] = unclaimed.pop(candidate.label)

    labels = {text.casefold(): label for label in unclaimed for text in ids_on(papers[label])}
    for candidate in candidates:
        for text in candidate.ids:
            label = labels.get(text.casefold(), "")
            if candidate not in found and label in unclaimed:
                found[candidate] = unclaimed.pop(label)
    return found


def is_same_label(candidate: Candidate, paper: Paper) -> bool:
    """Whether a label that both have means one person. A participant's number may not."""
    is_lasting = bool(candidate.ids and ids_on(paper))
    if is_lasting or not candidate.name or not paper.name:
        return True
    return name_words(candidate.name) == name_words(paper.name)


def ids_on(paper: Paper) -> list[str]:
    """The lasting ids of a paper's student. A paper that has no source stored only one."""
    return paper.ids if paper.source else [paper.student]


def match_namesakes(group: list[Candidate], papers: list[Paper]) -> dict[Candidate, Paper]:
    """A paper for each of these students, who all have the name that is on these papers.

    It does not matter who is paired with which, since each paper keeps the id that is on it. But if
    there are too few, then nothing says who needs a new one.
    """
    owners = [each for each in group if any(may_belong(paper, each) for paper in papers)]
    theirs = [paper for paper in papers if any(may_belong(paper, each) for each in owners)]
    if len(owners) > len(theirs):
        raise in_doubt(owners[-1], theirs[0])
    return dict(zip(owners, theirs))


def may_belong(paper: Paper, candidate: Candidate) -> bool:
    """Whether a paper may be someone's, although they share no id with it."""
    ids = ids_on(paper)
    if not ids or not candidate.ids:
        return True
    both_have_addresses = "@" in "".join(ids) and "@" in "".join(candidate.ids)
    return paper.source != candidate.source and not both_have_addresses


def refuse_second_papers(newcomers: list[Candidate], unclaimed: list[Paper]) -> None:
    """Refuse a newcomer from an LMS who may have a paper under another name, or under none."""
    names = {paper.code: name_words(paper.name) for paper in unclaimed}
    for candidate in newcomers:
        if candidate.number or candidate.source == PLAIN_LIST:
            continue
        name = name_words(candidate.name)
        for paper in unclaimed:
            other = names[paper.code]
            is_similar = not name or not other or not name.isdisjoint(other)
            if is_similar and paper.source and may_belong(paper, candidate):
                raise in_doubt(candidate, paper)


def in_doubt(candidate: Candidate, paper: Paper) -> ValueError:
    who = f"{candidate.name} ({candidate.student})".strip()
    whose = f"{paper.name} ({paper.student})".strip()
    return ValueError(
        f"{who!r} may already have the paper for {whose!r}, so nothing has changed. Give the same "
        "kind of sheet as before, or a roster of only the new students, with the columns id, name "
        "and email."
    )


def name_words(name: str) -> NameWords:
    """The words of a name, without their order, case, accents or punctuation."""
    kept = ""
    for character in unicodedata.normalize("NFKD", name).casefold():
        if unicodedata.category(character)[0] not in "LMN":
            kept += " "
        elif not unicodedata.combining(character):
            kept += character
    return frozenset(kept.split())
