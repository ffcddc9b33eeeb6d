"""What the site's worker does with a reading page's drawing."""

import pickle
from base64 import b64decode, b64encode

from minelib import HEX, Board
from minetutor.publishing.site import worker
from mineview.widgets.drawing_text import text_of

START = Board((2, 2), [], HEX)
EDITOR = {"page": "one.html", "file": "mine.txt", "start": text_of(START)}
MOVES = [[1, "click", 1, 1], [2, "settings", {"Rows": "0", "Columns": "2", "Neighbors": "Hex"}]]
DRAWN = Board((2, 2), [(1, 1)], HEX)


def replayed(page="read/one.html", start=START, moves=MOVES, editors=(EDITOR,), work=None):
    """The boards that version 3's moves become, by their files, and the news."""
    old = {"page": page, "start": b64encode(pickle.dumps((start, {}))).decode(), "moves": moves}
    changed, news = worker.replay_drawing(old, editors, work or {})
    texts = {name: b64decode(content).decode() for name, (content, _time) in changed.items()}
    return {name: Board.parse(text) for name, text in texts.items()}, news


def test_old_moves_find_their_editors_file_or_get_one_of_their_own():
    revised = EDITOR | {"file": "revised.txt", "start": text_of(Board((3, 3), []))}
    assert replayed(editors=[revised, EDITOR]) == ({"mine.txt": DRAWN}, [])
    assert replayed(page="read/one") == ({"mine.txt": DRAWN}, [])
    assert replayed(editors=[revised]) == ({"revised.txt": DRAWN}, [])
    assert replayed(page="read/gone.html") == ({"gone-drawing.txt": DRAWN}, [])
    assert replayed(moves=[[1, "code", {}]]) == ({}, [])


def test_old_moves_never_replace_a_drawing_from_the_notebook():
    boards, [news] = replayed(work={"mine.txt": (b64encode(b"9 1\n1 0\n").decode(), 0)})
    [(backup, board)] = boards.items()
    assert backup.startswith("backups/mine ") and backup in news and board == DRAWN


def test_a_drawing_that_the_browser_refused_is_told_and_offered_again():
    editor = EDITOR | {"name": "refused"}
    assert "at least 1" in worker.draw(editor, {"page": "page", "moves": MOVES})
    refused = worker.merge_drawing("refused", "", is_refused=True)
    assert "would not store" in refused["trouble"] and "not saved" in refused["frame"]["note"]
    new_text = worker.merge_drawing("refused", "", is_refused=False)["new_text"]
    assert Board.parse(new_text) == DRAWN
    stored = worker.merge_drawing("refused", new_text, is_refused=False)
    assert not stored["new_text"] and "kept in mine.txt" in stored["frame"]["note"]
