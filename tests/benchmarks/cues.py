"""What a student earns on the quiz by working nothing out, and picking by a cue.

    python -m tests.benchmarks.cues [PAPERS] [FIRST_SEED] [GENERATOR ...]

Each guesser learns from the first half of the papers, and is scored on the second.
"""

import re
import sys
import zlib
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations, pairwise, takewhile
from operator import eq
from random import Random
from statistics import mean, pvariance

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from minetutor.student.catalog import generators


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def shared_start(a, b):
    return len(list(takewhile(bool, map(eq, a, b))))


def tuned_cues(choice, question):
    """The cues that the generators were tuned on, by length, sum, order and likeness."""
    own = numbers(choice)
    others = [other for other in question.choices if other != choice]
    return {
        "length": len(choice),
        "sum": sum(own),
        "first number": own[0],
        "last number": own[-1],
        "alphabetical order": choice,
        "different numbers": len(set(own)),
        "descents": sum(a > b for a, b in pairwise(own)),
        "inversions": sum(a > b for a, b in combinations(own, 2)),
        "jumps": sum(abs(a - b) for a, b in pairwise(own)),
        "places shared": sum(a == b for other in others for a, b in zip(own, numbers(other))),
        "letter": question.choices.index(choice),
        "middle number": own[len(own) // 2],
        "last but one": own[-2],
        "largest number": max(own),
        "zeros": own.count(0),
        "even numbers": sum(number % 2 == 0 for number in own),
        "variance": pvariance(own),
        "compressed length": len(zlib.compress(choice.encode())),
        "numbers from the prompt": sum(number in numbers(question.prompt) for number in own),
        "likeness as text": sum(SequenceMatcher(None, choice, other).ratio() for other in others),
    }


def further_cues(choice, question):
    """Cues that no generator was tuned on. Whoever tunes on one must move it to the others."""
    own = numbers(choice)
    others = [numbers(other) for other in question.choices if other != choice]
    return {
        "second number": own[1],
        "ones": own.count(1),
        "sum of the first half": sum(own[: len(own) // 2]),
        "numbers in their own places": sum(i == number for i, number in enumerate(own)),
        "equal neighbors": sum(a == b for a, b in pairwise(own)),
        "distance from the mean sum": abs(sum(sum(other) - sum(own) for other in others)),
        "start shared": sum(shared_start(own, other) for other in others),
        "end shared": sum(shared_start(own[::-1], other[::-1]) for other in others),
    }


def ranks(question, cues):
    """For each cue and rank, the chance that picking by it gives each choice. The right is first."""
    choices = sorted(question.choices, key=lambda choice: choice != question.answer)
    seen = [cues(choice, question) for choice in choices]
    chances = {}
    for cue in seen[0]:
        values = [each[cue] for each in seen]
        for rank, value in enumerate(sorted(values), 1):
            chances[f"{cue} {rank}"] = [(other == value) / values.count(value) for other in values]
    return chances


def number_guesses(question):
    """Each rule that gives the right number: a constant, or one of the prompt's numbers, changed."""
    rules = {f"always {question.answer:g}"}
    for i, number in enumerate(numbers(question.prompt)[:6], 1):
        rules.add(f"number {i} {question.answer - number:+g}")
        if number:
            rules.add(f"number {i} × {question.answer / number:g}")
    return dict.fromkeys(rules, 1)


def best_rule(earnings):
    """The rule that earns most on the first half of the papers, and its score on the second."""
    half = len(earnings) // 2
    totals = Counter()
    for earned in earnings[:half]:
        totals.update(earned)
    rule = max(sorted(totals), key=totals.get)
    return rule, mean(earned.get(rule, 0) for earned in earnings[half:])


def best_cue(tables):
    return best_rule([{rule: chances[0] for rule, chances in table.items()} for table in tables])


def all_cues_together(tables):
    """The score of a logistic model that weighs every cue and rank at once."""
    features = np.array([list(table.values()) for table in tables]).transpose(0, 2, 1)
    taught, tested = np.array_split(features, 2)

    def loss(weights):
        scores = taught @ weights
        expected = np.einsum("qc,qcf->f", softmax(scores, axis=1), taught)
        value = (logsumexp(scores, axis=1) - scores[:, 0]).sum() + weights @ weights
        return value, expected - taught[:, 0].sum(axis=0) + 2 * weights

    weights = minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x
    return float(((tested @ weights).argmax(axis=1) == 0).mean())


def scores(questions):
    """A blind guess's score, each guesser's, and the rules that they chose.

    A blind guess at a number is any of the numbers that are ever right, with equal chances.
    """
    if not questions[0].choices:
        blind = 1 / len({question.answer for question in questions})
        constant, plain = best_rule([{f"always {q.answer:g}": 1} for q in questions])
        rule, further = best_rule([number_guesses(question) for question in questions])
        return [blind, plain, further, further], f"{constant}; {rule}"
    tuned = [ranks(question, tuned_cues) for question in questions]
    others = [ranks(question, further_cues) for question in questions]
    (cue, plain), (other_cue, further) = best_cue(tuned), best_cue(others)
    together = all_cues_together([a | b for a, b in zip(tuned, others)])
    return [1 / len(questions[0].choices), plain, further, together], f"{cue}; {other_cue}"


def main(papers=2000, first_seed=1_000_000, *names):
    known = generators(None)[0]
    seeds = range(int(first_seed), int(first_seed) + int(papers))
    print("| Generator | Blind | Best cue | Best further cue | All cues at once | Chosen |")
    print("|---|--:|--:|--:|--:|---|")
    rows = []
    for name in names or known:
        row, chosen = scores([known[name].draw(Random(f"{name} {seed}")) for seed in seeds])
        rows.append(row)
        print(f"| `{name}` |", *(f"{score:.1%} |" for score in row), chosen, "|", flush=True)
    print("| all |", *(f"{mean(column):.1%} |" for column in zip(*rows)), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
