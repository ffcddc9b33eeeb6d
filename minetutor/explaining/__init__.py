"""From the trace of a failing call to one true sentence about Python.

Start reading at choosing.py, which has the order in which the explanations are tried.

These modules hold the explanations: common, caught_errors, crashes, runaways, results, patterns,
idioms, typos, conditions, loops, totals, variables and indexes. When none fits, wrong_values says
what the task asks for, and origins finds the line that did otherwise. composing joins a rule and a
line within the limit on words. The rest serve them: nodes looks at code, cell_tests at what was
done about one cell, and quoting puts steps into words.

evidence     all the trials of a student's function, with the trace of the one that is shown.
shown        the failing trial that the student will see.
mistake      a function marked `@recognizes(name)`. It is given the evidence, and returns something
             false if it does not fit. Its docstring is the advice.
blanks       a dictionary that a mistake returns, to fill the {blanks} in its advice. A mistake
             that returns a string gives that as its advice instead.
diagnosis    the name of a mistake that fits, and the finished advice.
miss         one place where a result differs from the expected one.
rule         an exercise's own words for what should be at a miss.
turn         one time through a loop.
decision     one run of an `if`, and whether its test was true.
total        a variable that starts from 0 or empty, and then grows.

The nouns of a trace, such as step, event, grid and group, are defined in `minetutor.tracing`.
"""
