"""Wrong algorithms that a student might believe in. A language model wrote them, and they are no student's."""

from itertools import product
from math import comb, log
from random import Random

from minelib import CARDINAL, EIGHT, HEX, cascade, neighbors

WRONG = []


def wrong(task, one_test=False):
    """Bank an answer to this task. With `one_test`, its only fault is what one test's comment describes."""

    def bank(function):
        WRONG.append((task, function.__name__, one_test))
        return function

    return bank


def shape(grid):
    return len(grid), len(grid[0])


def board(rows, cols):
    return list(product(range(rows), range(cols)))


def find(grid, *values):
    return [(r, c) for r, c in board(*shape(grid)) if grid[r][c] in values]


def clear(grid):
    return find(grid, *range(9))


def stepped(cell, steps=EIGHT):
    return [(cell[0] + dr, cell[1] + dc) for dr, dc in steps]


def wrapped(grid, cells):
    return [(r % len(grid), c % len(grid[0])) for r, c in cells]


def inside(grid, cells):
    return [(r, c) for r, c in cells if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def around(grid, cell, steps=EIGHT):
    return neighbors(cell, shape(grid), steps)


def value(grid, cell):
    return grid[cell[0]][cell[1]]


def counted(B, near, mine=9, most=1000):
    """The numbers, if each cell looks at the cells `near((row, col))` that are on the board."""

    def count(cell):
        return min(most, [B[r][c] for r, c in inside(B, near(cell))].count("m"))

    return [
        [mine if x == "m" else count((r, c)) for c, x in enumerate(line)]
        for r, line in enumerate(B)
    ]


def spread(start, onward, pop=0):
    """The steps to each cell that a search reaches."""
    steps, frontier = {start: 0}, [start]
    while frontier:
        cell = frontier.pop(pop)
        for other in onward(cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                frontier.append(other)
    return steps


# count_wrapped


@wrong("count_wrapped")
def wraps_one_way_at_a_time(B):
    def near(cell):
        return set(
            wrapped(B, [(r, c) for r, c in stepped(cell) if 0 <= r < len(B) or 0 <= c < len(B[0])])
        )

    return counted(B, near)


@wrong("count_wrapped")
def leaves_wrapping_to_negative_indexes(B):
    return counted(
        B,
        lambda x: set(wrapped(B, [(r, c) for r, c in stepped(x) if r < len(B) and c < len(B[0])])),
    )


@wrong("count_wrapped")
def counts_on_a_cylinder(B):
    return counted(B, lambda cell: {(r, c % len(B[0])) for r, c in stepped(cell)})


@wrong("count_wrapped")
def wraps_into_the_next_row(B):
    rows, cols = shape(B)
    return counted(
        B, lambda cell: {divmod((r * cols + c) % (rows * cols), cols) for r, c in stepped(cell)}
    )


@wrong("count_wrapped", one_test=True)
def does_not_wrap_narrow_boards(B):
    return counted(
        B, lambda cell: wrapped(B, stepped(cell)) if min(shape(B)) > 2 else stepped(cell)
    )


@wrong("count_wrapped", one_test=True)
def drops_repeated_rows_only(B):
    return counted(
        B,
        lambda x: wrapped(
            B, product({(x[0] + d) % len(B) for d in (-1, 0, 1)}, range(x[1] - 1, x[1] + 2))
        ),
    )


@wrong("count_wrapped", one_test=True)
def caps_at_the_number_of_mines(B):
    return counted(B, lambda cell: wrapped(B, stepped(cell)), most=len(find(B, "m")))


@wrong("count_wrapped")
def wraps_only_from_the_corners_and_straight_across(B):
    return counted(B, lambda x: {*inside(B, stepped(x)), *wrapped(B, stepped(x, CARDINAL))})


# wrong_number


def first_wrong(grid, differs=lambda shown, true: shown != true, cells=None, near=stepped):
    for cell in clear(grid) if cells is None else cells:
        true = [grid[r][c] for r, c in inside(grid, near(cell))].count(9)
        if value(grid, cell) != 9 and differs(value(grid, cell), true):
            return cell
    return None


@wrong("wrong_number")
def finds_only_too_high(grid):
    return first_wrong(grid, lambda shown, true: shown > true)


@wrong("wrong_number")
def finds_only_off_by_one(grid):
    return first_wrong(grid, lambda shown, true: abs(shown - true) == 1)


@wrong("wrong_number")
def takes_a_zero_for_a_blank(grid):
    return first_wrong(grid, lambda shown, true: shown and shown != true)


@wrong("wrong_number")
def checks_only_one_to_seven_and_zero(grid):
    return first_wrong(grid, cells=find(grid, *range(8)))


@wrong("wrong_number")
def looks_only_beside_mines(grid):
    return first_wrong(grid, lambda shown, true: true and shown != true)


@wrong("wrong_number")
def trusts_a_cell_that_mines_surround(grid):
    return first_wrong(
        grid, cells=[x for x in clear(grid) if {value(grid, y) for y in around(grid, x)} != {9}]
    )


@wrong("wrong_number")
def trusts_a_board_with_no_mines(grid):
    return first_wrong(grid) if find(grid, 9) else None


@wrong("wrong_number")
def asks_only_whether_a_number_is_possible(grid):
    return first_wrong(
        grid, lambda shown, true: bool(shown) != bool(true) or shown > len(find(grid, 9))
    )


@wrong("wrong_number", one_test=True)
def walks_the_border_without_its_last_corner(grid):
    return first_wrong(grid, cells=board(*shape(grid))[:-1] or [(0, 0)])


@wrong("wrong_number", one_test=True)
def forgets_the_right_side(grid):
    rows, cols = shape(grid)
    return first_wrong(
        grid, cells=[(r, c) for r, c in clear(grid) if r in (0, rows - 1) or c == 0 or c < cols - 1]
    )


@wrong("wrong_number")
def returns_the_first_cell_with_that_number(grid):
    cell = first_wrong(grid)
    return cell and (cell[0], grid[cell[0]].index(value(grid, cell)))


# count_within


def window(cell, reach, keep=lambda dr, dc: True):
    return stepped(
        cell, [step for step in product(range(-reach, reach + 1), repeat=2) if keep(*step)]
    )


@wrong("count_within")
def counts_a_diamond(B, reach):
    return counted(
        B, lambda x: window(x, reach, lambda dr, dc: reach == 1 or abs(dr) + abs(dc) <= reach), "m"
    )


@wrong("count_within")
def counts_along_eight_rays(B, reach):
    return counted(
        B, lambda x: window(x, reach, lambda dr, dc: not dr or not dc or abs(dr) == abs(dc)), "m"
    )


@wrong("count_within")
def counts_the_outer_ring(B, reach):
    return counted(B, lambda x: window(x, reach, lambda dr, dc: reach in (abs(dr), abs(dc))), "m")


@wrong("count_within")
def never_counts_past_eight(B, reach):
    return counted(B, lambda x: window(x, reach), "m", most=8)


@wrong("count_within")
def turns_nines_into_mines_afterwards(B, reach):
    return [["m" if x == 9 else x for x in line] for line in counted(B, lambda x: window(x, reach))]


@wrong("count_within")
def limits_the_reach_to_the_height(B, reach):
    return counted(B, lambda x: window(x, min(reach, len(B))), "m")


@wrong("count_within")
def limits_the_reach_to_the_width(B, reach):
    return counted(B, lambda x: window(x, min(reach, len(B[0]))), "m")


@wrong("count_within")
def counts_everything_once_the_window_is_as_big_as_the_board(B, reach):
    return counted(
        B, lambda x: board(*shape(B)) if 2 * reach + 1 > max(shape(B)) else window(x, reach), "m"
    )


@wrong("count_within", one_test=True)
def has_tables_up_to_a_reach_of_three(B, reach):
    return counted(B, lambda x: window(x, min(reach, 3)), "m")


@wrong("count_within", one_test=True)
def returns_only_zeros_for_no_reach(B, reach):
    return counted(B, lambda x: window(x, reach), "m" if reach else 0)


@wrong("count_within")
def cannot_see_through_mines(B, reach):
    def near(cell):
        steps = spread(cell, lambda x: around(B, x) if value(B, x) != "m" else [])
        return [x for x in steps if steps[x] <= reach]

    return counted(B, near, "m")


# count_bricks


def bricks(cell, side=None):
    side = side or (1 if cell[0] % 2 else -1)
    return stepped(cell, [*CARDINAL, (-1, side), (1, side)])


@wrong("count_bricks")
def uses_the_hex_table(B):
    return counted(B, lambda cell: stepped(cell, HEX))


@wrong("count_bricks")
def slides_by_column(B):
    return counted(B, lambda cell: bricks(cell, 1 if cell[1] % 2 else -1))


@wrong("count_bricks", one_test=True)
def slides_only_row_one(B):
    return counted(B, lambda cell: bricks(cell, 1 if cell[0] == 1 else -1))


@wrong("count_bricks", one_test=True)
def slides_every_row_but_the_ones_in_the_picture(B):
    return counted(B, lambda cell: bricks(cell, -1 if cell[0] in (0, 2) else 1))


@wrong("count_bricks")
def counts_rows_from_the_bottom(B):
    return counted(B, lambda cell: bricks(cell, -1 if (len(B) - cell[0]) % 2 else 1))


@wrong("count_bricks")
def lets_the_wall_wrap_on_the_left(B):
    return counted(B, lambda cell: [(r, c % len(B[0]) if c < 0 else c) for r, c in bricks(cell)])


@wrong("count_bricks")
def clamps_steps_to_the_wall(B):
    return counted(B, lambda cell: [(r, min(max(c, 0), len(B[0]) - 1)) for r, c in bricks(cell)])


@wrong("count_bricks")
def takes_six_neighbors_for_a_mine(B):
    return [[9 if x == 6 else x for x in line] for line in counted(B, bricks)]


# place_per_row


def by_row(counts, pick):
    return [(row, col) for row, count in enumerate(counts) for col in pick(count)]


def swapped_anywhere(items, rng, swaps):
    items = list(items)
    for i in range(swaps):
        j = rng.randrange(len(items))
        items[i], items[j] = items[j], items[i]
    return items


def probed(items, count, rng, taken=()):
    """Where a pick is taken, the next free item."""
    chosen = []
    for _ in range(count):
        n = rng.randrange(len(items))
        while items[n] in chosen or items[n] in taken:
            n = (n + 1) % len(items)
        chosen.append(items[n])
    return chosen


def in_a_run(items, count, rng):
    start = rng.randrange(len(items)) if count else 0
    return [items[(start + n) % len(items)] for n in range(count)]


def rising(items, count, rng):
    """Each pick comes after the last, and leaves room for the rest."""
    chosen, n = [], -1
    for left in range(count, 0, -1):
        n = rng.randint(n + 1, len(items) - left)
        chosen.append(items[n])
    return chosen


@wrong("place_per_row", one_test=True)
def shuffles_the_columns_once(cols, counts, rng):
    order = rng.sample(range(cols), cols)
    return by_row(counts, lambda count: order[:count])


@wrong("place_per_row", one_test=True)
def keeps_one_pattern_for_each_count(cols, counts, rng):
    return by_row(counts, {count: rng.sample(range(cols), count) for count in counts}.get)


@wrong("place_per_row", one_test=True)
def puts_a_row_s_mines_side_by_side(cols, counts, rng):
    return by_row(counts, lambda count: in_a_run(range(cols), count, rng))


@wrong("place_per_row", one_test=True)
def moves_right_from_a_taken_column(cols, counts, rng):
    return by_row(counts, lambda count: probed(range(cols), count, rng))


@wrong("place_per_row", one_test=True)
def picks_columns_from_left_to_right(cols, counts, rng):
    return by_row(counts, lambda count: rising(range(cols), count, rng))


@wrong("place_per_row", one_test=True)
def swaps_each_column_with_any(cols, counts, rng):
    return by_row(counts, lambda count: swapped_anywhere(range(cols), rng, cols)[:count])


@wrong("place_per_row", one_test=True)
def swaps_the_first_columns_with_any(cols, counts, rng):
    return by_row(counts, lambda count: swapped_anywhere(range(cols), rng, count)[:count])


@wrong("place_per_row", one_test=True)
def has_one_seed_for_even_rows_and_one_for_odd(cols, counts, rng):
    seeds = rng.random(), rng.random()
    return [
        (r, c)
        for r, count in enumerate(counts)
        for c in Random(seeds[r % 2]).sample(range(cols), count)
    ]


@wrong("place_per_row")
def finds_the_row_by_its_count(cols, counts, rng):
    return {
        (counts.index(count), col) for count in counts for col in rng.sample(range(cols), count)
    }


@wrong("place_per_row")
def stops_at_an_empty_row(cols, counts, rng):
    return by_row(counts[: [*counts, 0].index(0)], lambda count: rng.sample(range(cols), count))


# place_avoiding


def allowed(rows, cols, forbidden):
    return [cell for cell in board(rows, cols) if cell not in forbidden]


def retried(items, count, rng, taken=()):
    chosen = set()
    while len(chosen) < count:
        chosen |= {rng.choice(items)}.difference(taken)
    return chosen


@wrong("place_avoiding", one_test=True)
def shuffles_every_allowed_cell(rows, cols, mines, forbidden, rng):
    rng.shuffle(cells := allowed(rows, cols, forbidden))
    return cells[:mines]


@wrong("place_avoiding", one_test=True)
def retries_among_the_allowed(rows, cols, mines, forbidden, rng):
    return retried(allowed(rows, cols, forbidden), mines, rng)


@wrong("place_avoiding", one_test=True)
def retries_unless_most_are_forbidden(rows, cols, mines, forbidden, rng):
    if 2 * len(forbidden) < rows * cols:
        return retried(board(rows, cols), mines, rng, forbidden)
    return rng.sample(allowed(rows, cols, forbidden), mines)


@wrong("place_avoiding", one_test=True)
def draws_spares_for_the_forbidden(rows, cols, mines, forbidden, rng):
    return [x for x in rng.sample(board(rows, cols), mines + len(forbidden)) if x not in forbidden][
        :mines
    ]


@wrong("place_avoiding", one_test=True)
def moves_on_from_a_forbidden_cell(rows, cols, mines, forbidden, rng):
    return probed(board(rows, cols), mines, rng, forbidden)


@wrong("place_avoiding", one_test=True)
def picks_a_row_and_then_a_cell(rows, cols, mines, forbidden, rng):
    free, chosen = allowed(rows, cols, forbidden), []
    for _ in range(mines):
        row = rng.choice(sorted({r for r, _ in free}))
        chosen.append(rng.choice([cell for cell in free if cell[0] == row]))
        free.remove(chosen[-1])
    return chosen


@wrong("place_avoiding", one_test=True)
def swaps_the_first_cells_with_any(rows, cols, mines, forbidden, rng):
    return swapped_anywhere(allowed(rows, cols, forbidden), rng, mines)[:mines]


@wrong("place_avoiding")
def removes_cells_while_looping_over_them(rows, cols, mines, forbidden, rng):
    cells = board(rows, cols)
    for cell in cells:
        if cell in forbidden:
            cells.remove(cell)
    return rng.sample(cells, mines)


@wrong("place_avoiding")
def builds_the_cells_inside_a_loop_over_the_forbidden(rows, cols, mines, forbidden, rng):
    cells = {cell for _ in forbidden for cell in board(rows, cols)} - forbidden
    return rng.sample(sorted(cells), mines)


@wrong("place_avoiding")
def numbers_cells_by_the_longer_side(rows, cols, mines, forbidden, rng):
    cells = [divmod(n, max(rows, cols)) for n in range(rows * cols)]
    return rng.sample([cell for cell in cells if cell not in forbidden], mines)


@wrong("place_avoiding")
def drops_the_mines_that_are_forbidden(rows, cols, mines, forbidden, rng):
    return set(rng.sample(board(rows, cols), mines)) - forbidden


# expected_picks


@wrong("expected_picks")
def gives_every_mine_the_first_one_s_cost(cells, mines, forbidden):
    return mines * cells / (cells - forbidden)


@wrong("expected_picks")
def averages_the_first_and_last_cost(cells, mines, forbidden):
    return mines * (cells / (cells - forbidden) + cells / (cells - forbidden - mines + 1)) / 2


@wrong("expected_picks", one_test=True)
def never_picks_a_forbidden_cell(cells, mines, forbidden):
    return sum((cells - forbidden) / (cells - forbidden - n) for n in range(mines))


@wrong("expected_picks", one_test=True)
def adds_the_two_kinds_of_retry(cells, mines, forbidden):
    return sum(cells / (cells - n) + forbidden / (cells - forbidden) for n in range(mines))


@wrong("expected_picks")
def uses_a_logarithm(cells, mines, forbidden):
    return cells * log((cells - forbidden + 0.5) / (cells - forbidden - mines + 0.5))


@wrong("expected_picks")
def rounds_the_average(cells, mines, forbidden):
    return round(sum(cells / (cells - forbidden - n) for n in range(mines)), 4)


@wrong("expected_picks")
def starts_the_whole_board_again(cells, mines, forbidden):
    return mines * comb(cells, mines) / comb(cells - forbidden, mines)


@wrong("expected_picks", one_test=True)
def pays_for_a_first_mine_whenever_cells_are_forbidden(cells, mines, forbidden):
    first = cells / (cells - forbidden) if forbidden else min(mines, 1)
    return first + sum(cells / (cells - forbidden - n) for n in range(1, mines))


# place_symmetric


def half(rows, cols):
    return board(rows, cols)[: rows * cols // 2]


def mirrored(rows, cols, mines, cells):
    middle = [(rows // 2, cols // 2)] * (mines % 2)
    return {*cells, *middle, *((rows - 1 - r, cols - 1 - c) for r, c in cells)}


@wrong("place_symmetric")
def uses_the_top_rows(rows, cols, mines, rng):
    return mirrored(rows, cols, mines, rng.sample(board(rows // 2, cols), mines // 2))


@wrong("place_symmetric", one_test=True)
def uses_the_left_columns_until_they_are_full(rows, cols, mines, rng):
    left = board(rows, cols // 2)
    return mirrored(
        rows,
        cols,
        mines,
        rng.sample(left if mines // 2 <= len(left) else half(rows, cols), mines // 2),
    )


@wrong("place_symmetric", one_test=True)
def is_fair_only_on_three_by_four(rows, cols, mines, rng):
    cells = half(rows, cols)
    return mirrored(
        rows,
        cols,
        mines,
        rng.sample(cells, mines // 2) if (rows, cols) == (3, 4) else cells[: mines // 2],
    )


@wrong("place_symmetric", one_test=True)
def picks_from_the_left_and_the_whole_middle_column(rows, cols, mines, rng):
    cells = set()
    while len(cells) < mines - mines % 2:
        pair = mirrored(rows, cols, 0, [(rng.randrange(rows), rng.randrange((cols + 1) // 2))])
        cells |= pair if len(pair) == 2 else set()
    return mirrored(rows, cols, mines, cells)


@wrong("place_symmetric", one_test=True)
def picks_from_the_top_and_the_whole_middle_row(rows, cols, mines, rng):
    cells = set()
    while len(cells) < mines - mines % 2:
        pair = mirrored(rows, cols, 0, [(rng.randrange((rows + 1) // 2), rng.randrange(cols))])
        cells |= pair if len(pair) == 2 else set()
    return mirrored(rows, cols, mines, cells)


@wrong("place_symmetric", one_test=True)
def grows_an_odd_layout_from_the_middle(rows, cols, mines, rng):
    cells = half(rows, cols)
    return mirrored(
        rows, cols, mines, cells[::-1][: mines // 2] if mines % 2 else rng.sample(cells, mines // 2)
    )


@wrong("place_symmetric", one_test=True)
def moves_a_pick_of_the_middle_to_the_next_cell(rows, cols, mines, rng):
    cells = board(rows, cols)[: (rows * cols + 1) // 2]
    chosen = rng.sample(cells, mines // 2)
    if rows * cols % 2 and cells[-1] in chosen:
        chosen[chosen.index(cells[-1])] = next(cell for cell in cells if cell not in chosen)
    return mirrored(rows, cols, mines, chosen)


@wrong("place_symmetric", one_test=True)
def always_mines_the_middle(rows, cols, mines, rng):
    return mirrored(rows, cols, rows * cols, rng.sample(half(rows, cols), mines // 2))


@wrong("place_symmetric", one_test=True)
def adds_pairs_until_there_are_enough(rows, cols, mines, rng):
    cells = set()
    while len(cells) < mines:
        cells |= mirrored(rows, cols, 0, [rng.choice(board(rows, cols))])
    return cells


@wrong("place_symmetric")
def reflects_in_a_mirror(rows, cols, mines, rng):
    cells = rng.sample(half(rows, cols), mines // 2)
    return {*cells, *((rows - 1 - r, c) for r, c in cells), *mirrored(rows, cols, mines, [])}


@wrong("place_symmetric", one_test=True)
def takes_odd_rows_to_mean_a_middle_cell(rows, cols, mines, rng):
    cells = [
        cell for cell in half(rows, cols) if not rows % 2 or cell != (rows // 2, (cols - 1) // 2)
    ]
    return mirrored(
        rows,
        cols,
        mines,
        rng.sample(cells if mines // 2 <= len(cells) else half(rows, cols), mines // 2),
    )


# best_click


def best(grid, score, cells=None):
    return max(clear(grid) if cells is None else cells, key=score, default=None)


def opened(grid, cell):
    return cascade(grid, *cell)


@wrong("best_click", one_test=True)
def counts_the_zeros_of_an_opening(grid):
    return best(grid, lambda cell: [value(grid, x) for x in opened(grid, cell)].count(0))


@wrong("best_click", one_test=True)
def counts_the_rim_of_an_opening(grid):
    return best(
        grid,
        lambda cell: (not value(grid, cell), sum(value(grid, x) > 0 for x in opened(grid, cell))),
    )


@wrong("best_click", one_test=True)
def takes_the_first_zero(grid):
    return best(grid, lambda cell: value(grid, cell) == 0)


@wrong("best_click", one_test=True)
def takes_the_lowest_number_if_there_is_no_zero(grid):
    return best(grid, lambda cell: (len(opened(grid, cell)), -value(grid, cell)))


@wrong("best_click", one_test=True)
def gives_up_if_there_is_no_zero(grid):
    return best(grid, lambda cell: len(opened(grid, cell)), find(grid, 0))


@wrong("best_click")
def breaks_ties_by_column(grid):
    return best(grid, lambda cell: (len(opened(grid, cell)), -cell[1]))


@wrong("best_click", one_test=True)
def breaks_ties_between_openings_by_their_zeros(grid):
    return best(
        grid, lambda x: (len(opened(grid, x)), [value(grid, y) for y in opened(grid, x)].count(0))
    )


@wrong("best_click", one_test=True)
def gives_a_shared_number_to_the_first_opening(grid):
    seen, sizes = set(), {}
    for cell in find(grid, 0):
        sizes[cell] = len(set(opened(grid, cell)) - seen)
        seen.update(opened(grid, cell))
    return best(grid, lambda cell: sizes.get(cell, 0))


@wrong("best_click", one_test=True)
def counts_a_number_once_for_each_zero_beside_it(grid):
    def size(cell):
        zeros = [x for x in opened(grid, cell) if value(grid, x) == 0]
        return len(zeros) + sum(value(grid, y) > 0 for x in zeros for y in around(grid, x))

    return best(grid, size)


@wrong("best_click", one_test=True)
def joins_zeros_only_by_their_sides(grid):
    def size(cell):
        zeros = spread(
            cell, lambda x: [y for y in around(grid, x, CARDINAL) if value(grid, y) == 0]
        )
        return 1 if value(grid, cell) else len({cell, *(y for x in zeros for y in around(grid, x))})

    return best(grid, size)


@wrong("best_click", one_test=True)
def measures_the_box_around_an_opening(grid):
    def size(cell):
        rows, cols = zip(*opened(grid, cell))
        return len(set(rows)) * len(set(cols))

    return best(grid, size)


@wrong("best_click", one_test=True)
def stops_at_an_opening_of_half_the_clear_cells(grid):
    return best(grid, lambda cell: min(2 * len(opened(grid, cell)), max(3, len(clear(grid)))))


# ripples


def onward(grid, steps=EIGHT):
    return lambda cell: around(grid, cell, steps) if value(grid, cell) == 0 else []


@wrong("ripples", one_test=True)
def measures_as_the_crow_flies(grid, row, col):
    return {(r, c): max(abs(r - row), abs(c - col)) for r, c in cascade(grid, row, col)}


@wrong("ripples")
def numbers_cells_in_the_order_found(grid, row, col):
    return {cell: n for n, cell in enumerate(cascade(grid, row, col))}


@wrong("ripples", one_test=True)
def takes_short_cuts_through_revealed_numbers(grid, row, col):
    shown = set(cascade(grid, row, col))
    return spread((row, col), lambda cell: [x for x in around(grid, cell) if x in shown])


@wrong("ripples", one_test=True)
def spreads_from_a_clicked_number(grid, row, col):
    return spread(
        (row, col),
        lambda x: around(grid, x) if x == (row, col) and value(grid, x) < 9 else onward(grid)(x),
    )


@wrong("ripples", one_test=True)
def reveals_nothing_for_a_mine(grid, row, col):
    return {} if grid[row][col] == 9 else spread((row, col), onward(grid))


@wrong("ripples", one_test=True)
def steps_diagonally_only_onto_numbers(grid, row, col):
    return spread(
        (row, col),
        lambda x: [y for y in onward(grid)(x) if value(grid, y) or x[0] == y[0] or x[1] == y[1]],
    )


@wrong("ripples", one_test=True)
def runs_one_ripple_for_each_row_or_column(grid, row, col):
    return {cell: n for cell, n in spread((row, col), onward(grid)).items() if n < max(shape(grid))}


@wrong("ripples", one_test=True)
def never_turns_back_toward_the_click(grid, row, col):
    def far(cell):
        return max(abs(cell[0] - row), abs(cell[1] - col))

    return spread((row, col), lambda cell: [x for x in onward(grid)(cell) if far(x) >= far(cell)])


@wrong("ripples", one_test=True)
def lets_the_last_zero_number_a_rim_cell(grid, row, col):
    found = spread((row, col), onward(grid))
    return found | {
        x: found[cell] + 1 for cell in found for x in onward(grid)(cell) if value(grid, x)
    }


@wrong("ripples", one_test=True)
def reveals_every_opening_that_touches_the_rim(grid, row, col):
    def near(cell):
        return [
            x
            for x in around(grid, cell)
            if value(grid, cell) == 0 or (value(grid, x) == 0 and cell != (row, col))
        ]

    return spread((row, col), near)


# reveal_wrapped


def flood(grid, row, col, near):
    return set(
        spread((row, col), lambda cell: inside(grid, near(cell)) if value(grid, cell) == 0 else [])
    )


def ring(grid, cell, steps=EIGHT):
    return wrapped(grid, stepped(cell, steps))


@wrong("reveal_wrapped")
def reveals_every_zero_and_its_neighbors(grid, row, col):
    zeros = [] if grid[row][col] else find(grid, 0)
    return {(row, col), *zeros, *(x for zero in zeros for x in ring(grid, zero))}


@wrong("reveal_wrapped")
def reveals_every_clear_cell(grid, row, col):
    return {(row, col)} if grid[row][col] else set(clear(grid))


@wrong("reveal_wrapped", one_test=True)
def floods_a_cylinder(grid, row, col):
    return flood(grid, row, col, lambda cell: [(r, c % len(grid[0])) for r, c in stepped(cell)])


@wrong("reveal_wrapped", one_test=True)
def never_crosses_a_corner(grid, row, col):
    rows, cols = shape(grid)
    return flood(
        grid,
        row,
        col,
        lambda x: wrapped(grid, [y for y in stepped(x) if 0 <= y[0] < rows or 0 <= y[1] < cols]),
    )


@wrong("reveal_wrapped")
def crosses_an_edge_only_straight(grid, row, col):
    return flood(grid, row, col, lambda cell: stepped(cell) + ring(grid, cell, CARDINAL))


@wrong("reveal_wrapped")
def crosses_only_the_left_and_top(grid, row, col):
    rows, cols = shape(grid)
    return flood(
        grid,
        row,
        col,
        lambda x: wrapped(grid, [(r, c) for r, c in stepped(x) if r < rows and c < cols]),
    )


@wrong("reveal_wrapped")
def cascades_on_nine_copies_of_the_board(grid, row, col):
    return set(
        wrapped(grid, cascade([line * 3 for line in grid] * 3, row + len(grid), col + len(grid[0])))
    )


@wrong("reveal_wrapped")
def slides_the_click_to_the_middle(grid, row, col):
    rows, cols = shape(grid)
    dr, dc = row - rows // 2, col - cols // 2
    slid = [[grid[(r + dr) % rows][(c + dc) % cols] for c in range(cols)] for r in range(rows)]
    return set(wrapped(grid, stepped((dr, dc), cascade(slid, rows // 2, cols // 2))))


@wrong("reveal_wrapped")
def crosses_an_edge_only_once(grid, row, col):
    zeros = [x for x in cascade(grid, row, col) if value(grid, x) == 0]
    return {
        (row, col),
        *(y for x in {x for zero in zeros for x in ring(grid, zero)} for y in cascade(grid, *x)),
    }


@wrong("reveal_wrapped")
def joins_wrapped_zeros_only_by_their_sides(grid, row, col):
    zeros = spread(
        (row, col), lambda cell: [x for x in ring(grid, cell, CARDINAL) if value(grid, x) == 0]
    )
    return (
        {(row, col)}
        if grid[row][col]
        else {x for zero in zeros for x in ring(grid, zero)} | {(row, col)}
    )


@wrong("reveal_wrapped")
def floods_into_the_next_row(grid, row, col):
    rows, cols = shape(grid)
    return flood(
        grid,
        row,
        col,
        lambda x: [divmod((r * cols + c) % (rows * cols), cols) for r, c in stepped(x)],
    )


# shortest_walk


def walkable(grid, cell, steps=CARDINAL):
    return [(r, c) for r, c in inside(grid, stepped(cell, steps)) if grid[r][c] != 9]


def blocks(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


@wrong("shortest_walk", one_test=True)
def counts_blocks_if_there_is_a_way(grid, start, goal):
    return blocks(start, goal) if goal in spread(start, lambda cell: walkable(grid, cell)) else None


@wrong("shortest_walk", one_test=True)
def adds_two_for_a_detour(grid, start, goal):
    steps = spread(start, lambda cell: walkable(grid, cell)).get(goal)
    return steps and min(steps, blocks(start, goal) + 2)


@wrong("shortest_walk", one_test=True)
def walks_greedily(grid, start, goal):
    path = [start]
    while path[-1] != goal:
        if not (options := [x for x in walkable(grid, path[-1]) if x not in path]):
            return None
        path.append(min(options, key=lambda x: blocks(x, goal)))
    return len(path) - 1


@wrong("shortest_walk", one_test=True)
def searches_nearest_to_the_goal_first(grid, start, goal):
    steps, frontier = {start: 0}, [start]
    while frontier and goal not in steps:
        frontier.remove(cell := min(frontier, key=lambda x: blocks(x, goal)))
        new = [x for x in walkable(grid, cell) if x not in steps]
        steps |= dict.fromkeys(new, steps[cell] + 1)
        frontier += new
    return steps.get(goal)


@wrong("shortest_walk", one_test=True)
def stays_in_the_box_of_start_and_goal(grid, start, goal):
    def near(cell):
        return [
            x
            for x in walkable(grid, cell)
            if blocks(start, x) + blocks(x, goal) <= blocks(start, goal) + 2
        ]

    return spread(start, near).get(goal)


@wrong("shortest_walk", one_test=True)
def sweeps_down_and_up_once(grid, start, goal):
    steps = {start: 0}
    for cell in clear(grid) + clear(grid)[::-1]:
        if known := [steps[x] + 1 for x in walkable(grid, cell) if x in steps]:
            steps[cell] = min(steps.get(cell, 1000), *known)
    return steps.get(goal)


@wrong("shortest_walk", one_test=True)
def gives_up_after_rows_plus_columns(grid, start, goal):
    steps = spread(start, lambda cell: walkable(grid, cell)).get(goal)
    return steps if steps is None or steps <= sum(shape(grid)) else None


@wrong("shortest_walk", one_test=True)
def sees_no_way_only_if_an_end_is_shut_in(grid, start, goal):
    shut = start != goal and not (walkable(grid, start) and walkable(grid, goal))
    return (
        None
        if shut
        else spread(start, lambda cell: walkable(grid, cell)).get(goal, blocks(start, goal))
    )


@wrong("shortest_walk", one_test=True)
def takes_no_steps_for_no_way(grid, start, goal):
    return spread(start, lambda cell: walkable(grid, cell)).get(goal) or None


@wrong("shortest_walk", one_test=True)
def looks_for_the_goal_only_among_neighbors(grid, start, goal):
    steps = spread(start, lambda cell: walkable(grid, cell))
    return min(
        (steps[x] + 1 for x in walkable(grid, goal) if x in steps),
        default=0 if start == goal else None,
    )


@wrong("shortest_walk")
def walks_off_the_left_and_top(grid, start, goal):
    def near(cell):
        steps = [(r, c) for r, c in stepped(cell, CARDINAL) if r < len(grid) and c < len(grid[0])]
        return [x for x in wrapped(grid, steps) if value(grid, x) != 9]

    return spread(start, near).get(goal)


# A second batch, written once the cases caught all of the above, to see how they do on answers not known in advance.


@wrong("count_wrapped")
def pads_with_its_own_edges(B):
    rows, cols = shape(B)
    return counted(
        B, lambda x: [(min(max(r, 0), rows - 1), min(max(c, 0), cols - 1)) for r, c in stepped(x)]
    )


@wrong("count_wrapped", one_test=True)
def halves_the_counts_on_two_rows(B):
    def near(cell):
        cells = wrapped(B, stepped(cell))
        return [x for x in cells if value(B, x) == "m"][::2] if len(B) == 2 else set(cells)

    return counted(B, near)


@wrong("count_wrapped")
def adds_from_mines_and_stops_at_seven(B):
    return counted(B, lambda cell: set(wrapped(B, stepped(cell))), most=7)


@wrong("wrong_number")
def checks_only_rows_that_hold_or_touch_a_mine(grid):
    rows = {r + dr for r, _ in find(grid, 9) for dr in (-1, 0, 1)} or range(len(grid))
    return first_wrong(grid, cells=[cell for cell in clear(grid) if cell[0] in rows])


@wrong("wrong_number")
def blames_a_cell_only_if_no_neighbor_shows_the_same(grid):
    cell = first_wrong(grid)
    return (
        cell
        if cell and [value(grid, x) for x in around(grid, cell)].count(value(grid, cell)) < 2
        else None
    )


@wrong("wrong_number")
def looks_only_at_the_square_part(grid):
    return first_wrong(grid, cells=[(r, c) for r, c in clear(grid) if c < len(grid)])


@wrong("count_within")
def adds_up_the_usual_numbers_again_and_again(B, reach):
    def near(cell):
        cells = [cell]
        for _ in range(min(reach, 3)):
            cells = [y for x in cells for y in around(B, x)]
        return cells

    return counted(B, near, "m")


@wrong("count_within")
def slides_the_window_back_onto_the_board(B, reach):
    def span(n, size):
        first = max(0, min(n - reach, size - 2 * reach - 1))
        return range(first, first + 2 * reach + 1)

    return counted(B, lambda x: product(span(x[0], len(B)), span(x[1], len(B[0]))), "m")


@wrong("count_within")
def counts_a_disc(B, reach):
    return counted(
        B,
        lambda x: window(x, reach, lambda dr, dc: round((dr * dr + dc * dc) ** 0.5) <= reach),
        "m",
    )


@wrong("count_bricks")
def slides_each_row_further(B):
    return counted(
        B,
        lambda cell: stepped(cell, [*CARDINAL, (-1, 1), (1, -1)]) if cell[0] > 2 else bricks(cell),
    )


@wrong("count_bricks")
def skips_the_row_above_when_its_diagonal_is_off_the_wall(B):
    def near(cell):
        off = {r for r, c in bricks(cell) if r != cell[0] and not 0 <= c < len(B[0])}
        return [(r, c) for r, c in bricks(cell) if r not in off]

    return counted(B, near)


@wrong("count_bricks", one_test=True)
def makes_odd_rows_one_brick_short(B):
    return counted(B, lambda cell: [] if cell[0] % 2 and cell[1] == len(B[0]) - 1 else bricks(cell))


@wrong("place_per_row", one_test=True)
def avoids_the_pattern_of_the_row_above(cols, counts, rng):
    rows = [None]
    for count in counts:
        while (picks := set(rng.sample(range(cols), count))) == rows[-1] and 0 < count < cols:
            pass
        rows.append(picks)
    return [(r, c) for r, picks in enumerate(rows[1:]) for c in picks]


@wrong("place_per_row", one_test=True)
def flips_a_coin_for_each_column_until_it_has_enough(cols, counts, rng):
    def pick(count):
        chosen, col = set(), 0
        while len(chosen) < count:
            if rng.random() < count / cols:
                chosen.add(col)
            col = (col + 1) % cols
        return chosen

    return by_row(counts, pick)


@wrong("place_per_row", one_test=True)
def sorts_the_columns_by_a_small_random_key(cols, counts, rng):
    return by_row(
        counts, lambda count: sorted(range(cols), key=lambda _: rng.randrange(cols))[:count]
    )


@wrong("place_avoiding", one_test=True)
def picks_the_clear_cells_instead(rows, cols, mines, forbidden, rng):
    cells = allowed(rows, cols, forbidden)
    return set(cells) - set(rng.sample(cells, len(cells) - mines))


@wrong("place_avoiding", one_test=True)
def redraws_each_forbidden_mine_once(rows, cols, mines, forbidden, rng):
    kept = [cell for cell in rng.sample(board(rows, cols), mines) if cell not in forbidden]
    free = [cell for cell in allowed(rows, cols, forbidden) if cell not in kept]
    return kept + in_a_run(free, mines - len(kept), rng)


@wrong("place_avoiding", one_test=True)
def rounds_a_random_fraction_to_an_index(rows, cols, mines, forbidden, rng):
    cells = allowed(rows, cols, forbidden)
    return [cells.pop(round(rng.random() * (len(cells) - 1))) for _ in range(mines)]


@wrong("expected_picks")
def allows_one_retry_for_each_mine(cells, mines, forbidden):
    return sum(1 + (forbidden + n) / cells for n in range(mines))


@wrong("expected_picks")
def adds_a_thousand_terms_of_the_series(cells, mines, forbidden):
    return sum(((forbidden + n) / cells) ** k for n in range(mines) for k in range(1000))


@wrong("expected_picks")
def divides_by_the_average_chance(cells, mines, forbidden):
    return mines * cells / (cells - forbidden - (mines - 1) / 2)


@wrong("place_symmetric", one_test=True)
def moves_on_from_a_taken_pair(rows, cols, mines, rng):
    return mirrored(rows, cols, mines, probed(half(rows, cols), mines // 2, rng))


@wrong("place_symmetric")
def takes_the_cells_above_the_diagonal_of_a_square(rows, cols, mines, rng):
    cells = [(r, c) for r, c in board(rows, cols) if r < c] if rows == cols else half(rows, cols)
    return mirrored(rows, cols, mines, rng.sample(cells, mines // 2))


@wrong("place_symmetric", one_test=True)
def fills_one_quarter_first_when_both_sides_are_even(rows, cols, mines, rng):
    quarter = board(rows // 2, cols // 2)
    cells = (
        quarter if rows % 2 == cols % 2 == 0 and mines // 2 <= len(quarter) else half(rows, cols)
    )
    return mirrored(rows, cols, mines, rng.sample(cells, mines // 2))


@wrong("best_click", one_test=True)
def takes_the_zero_farthest_from_any_mine(grid):
    def room(cell):
        return min((max(abs(cell[0] - r), abs(cell[1] - c)) for r, c in find(grid, 9)), default=0)

    cell = best(grid, room)
    return cell and min(x for x in opened(grid, cell) if value(grid, x) == value(grid, cell))


@wrong("best_click", one_test=True)
def tries_only_the_first_zero_of_each_row(grid):
    return best(
        grid,
        lambda x: len(opened(grid, x)),
        [(r, g.index(0)) for r, g in enumerate(grid) if 0 in g] or None,
    )


@wrong("best_click", one_test=True)
def tries_only_zeros_on_the_border_if_there_are_any(grid):
    rows, cols = shape(grid)
    zeros = [(r, c) for r, c in find(grid, 0) if r in (0, rows - 1) or c in (0, cols - 1)]
    return best(grid, lambda cell: len(opened(grid, cell)), zeros or None)


@wrong("ripples", one_test=True)
def gives_all_the_numbers_the_last_ripple(grid, row, col):
    found = spread((row, col), onward(grid))
    return {cell: max(found.values()) if value(grid, cell) else n for cell, n in found.items()}


@wrong("ripples", one_test=True)
def stops_at_a_ripple_with_no_new_zero_in_line(grid, row, col):
    found = spread((row, col), onward(grid))
    last = max(
        [n for (r, c), n in found.items() if grid[r][c] == 0 and (r == row or c == col)], default=0
    )
    return {cell: n for cell, n in found.items() if n <= last + 1}


@wrong("ripples", one_test=True)
def counts_a_diagonal_between_two_numbers_as_closed(grid, row, col):
    def near(x):
        return [
            y
            for y in onward(grid)(x)
            if value(grid, y) or 0 in (grid[x[0]][y[1]], grid[y[0]][x[1]])
        ]

    return spread((row, col), near)


@wrong("reveal_wrapped")
def wraps_only_onto_zeros(grid, row, col):
    return flood(
        grid, row, col, lambda x: stepped(x) + [y for y in ring(grid, x) if value(grid, y) == 0]
    )


@wrong("reveal_wrapped")
def sweeps_the_board_twice(grid, row, col):
    seen = {(row, col)}
    for cell in find(grid, 0) + find(grid, 0)[::-1]:
        seen.update(ring(grid, cell) if cell in seen else [])
    return seen


@wrong("reveal_wrapped")
def goes_on_from_a_number_to_any_zero(grid, row, col):
    def near(cell):
        return [
            x
            for x in ring(grid, cell)
            if value(grid, cell) == 0 or (value(grid, x) == 0 and cell != (row, col))
        ]

    return set(spread((row, col), near))


@wrong("shortest_walk")
def cuts_a_corner_for_two_steps(grid, start, goal):
    def near(cell):
        return [
            x
            for x in inside(grid, stepped(cell, CARDINAL))
            if value(grid, x) != 9 or value(grid, cell) != 9
        ]

    steps = spread(start, lambda cell: walkable(grid, cell)).get(goal)
    return spread(start, near).get(goal) if steps is None and goal in around(grid, start) else steps


@wrong("shortest_walk", one_test=True)
def keeps_off_high_numbers(grid, start, goal):
    return spread(
        start, lambda cell: [x for x in walkable(grid, cell) if value(grid, x) < 6 or x == goal]
    ).get(goal)


@wrong("shortest_walk", one_test=True)
def meets_in_the_middle_after_whole_rounds(grid, start, goal):
    steps = spread(start, lambda cell: walkable(grid, cell)).get(goal)
    return steps and steps + steps % 2
