"""A puzzle as it stands: the student's program, the pile, and the two kinds of help."""

from typing import NamedTuple

from minetutor.student.building.lines import Line, code_of

LEAST_DEEPEST = 8  # Any puzzle allows this depth, so that its limit is no clue.
ABOUT_DECOYS = "Every line belongs.", "One line does not belong.", "Two lines do not belong."


class Placed(NamedTuple):
    card: int
    depth: int


class Puzzle:
    """The cards of one deal. Those that were dealt are numbered first, and then the given."""

    def __init__(self, answer: list[Line], dealt: list[int], pile: list[str]) -> None:
        """`dealt` has the positions in `answer` of the lines whose texts are in `pile`."""
        self.answer = answer
        self.deepest = max(LEAST_DEEPEST, *(line.depth for line in answer))
        self.texts = list(pile)  # of each card
        self.program: list[Placed] = []
        self.fixed: dict[int, int] = {}  # the card that is fixed at each position in the answer
        for position, line in enumerate(answer):
            if position not in dealt:
                card = len(self.texts)
                self.texts.append(line.text)
                self.fixed[position] = card
                self.program.append(Placed(card, line.depth))

        right_texts = {line.text for line in answer}
        self.decoys = [card for card, text in enumerate(pile) if text not in right_texts]
        self.in_play = set(range(len(self.texts)))  # all the cards but those taken away
        self.solved_as: list[Placed] | None = None  # the latest program that was found right

    @property
    def pile(self) -> list[int]:
        """The cards that are still to be placed, in the order that they were dealt."""
        return sorted(self.in_play - {placed.card for placed in self.program})

    @property
    def is_solved(self) -> bool:
        return self.program == self.solved_as

    @property
    def is_all_fixed(self) -> bool:
        return len(self.fixed) == len(self.answer) == len(self.program)

    def lines(self) -> list[Line]:
        """The student's program."""
        return [Line(self.texts[card], depth) for card, depth in self.program]

    def task(self) -> str:
        """What the student is to do with the lines that are left."""
        return f"Put the lines in order, and indent them. {ABOUT_DECOYS[len(self.decoys)]}"

    def as_text(self) -> str:
        """The program and then the pile, for a reader who has no widget."""
        pile = [Line(self.texts[card], 0) for card in self.pile]
        if self.is_solved or not pile:
            return code_of(self.lines()).rstrip()
        return f"{code_of(self.lines())}\n# {self.task()}\n{code_of(pile)}".rstrip()

    def arrange(self, program: list[Placed]) -> None:
        """Take this as the program, unless it was made before some help that has since come."""
        cards = [placed.card for placed in program]
        has_cards_in_play = len(set(cards)) == len(cards) and self.in_play.issuperset(cards)
        has_depths = all(0 <= placed.depth <= self.deepest for placed in program)
        keeps_fixed = self._fixed_in(program) == self._fixed_in(self.program)
        if has_cards_in_play and has_depths and keeps_fixed:
            self.program = program

    def _fixed_in(self, program: list[Placed]) -> list[Placed]:
        return [placed for placed in program if placed.card in self.fixed.values()]

    def take_away_decoy(self) -> int | None:
        """Take away a card that does not belong, from the program if it has one, and return it."""
        if not self.decoys:
            return None
        in_use = [placed.card for placed in self.program if placed.card in self.decoys]
        card = (in_use or self.decoys)[0]
        self.decoys.remove(card)
        self.in_play.remove(card)
        self.program = [placed for placed in self.program if placed.card != card]
        return card

    def fix_next(self) -> int | None:
        """Put the first line that is not right in its place, and return its card.

        It and all the lines above it are then fixed. A card that stands where a fixed one must, or
        after the end, goes back to the pile. If no line had to be put in place, this returns None.
        """
        for position, line in enumerate(self.answer):
            if position in self.fixed:
                while self.program[position].card != self.fixed[position]:
                    del self.program[position]
                continue
            card = self._card_for(position)
            self.fixed[position] = card
            right = Placed(card, line.depth)
            if self.program[position : position + 1] != [right]:
                self.program = [placed for placed in self.program if placed.card != card]
                self.program.insert(position, right)
                return card
        del self.program[len(self.answer) :]
        return None

    def _card_for(self, position: int) -> int:
        """A free card with the text for this position. One that is already there comes first."""
        later = [placed.card for placed in self.program[position:]]
        cards = [*later[:1], *self.pile, *later]
        free = [card for card in cards if card not in self.fixed.values()]
        return next(card for card in free if self.texts[card] == self.answer[position].text)
