"""The bot league, and the ladder of bots to beat in it.

Start with ladder.py, for what a bot is. The champion is in lookahead.py and endgame.py. For the
league, read referee.py, which plays one game; running.py, which has `league`; and table.py, which
shows the results. command.py and rounds.py run a class's files of bots, each of them confined.

bot      a function `bot(view, mines)` that returns the cell to reveal next.
league   some bots, each playing the same boards.
ending   how a game ended: "won", or the kind of loss, such as "bad luck".
foul     an ending that is no click on a mine: an illegal move, a crash, or a move that is too slow.
round    the games that one of a class's bots plays in one process.
risk     a cell's chance of being a mine. Its safety is 1 minus that.
"""

from minetutor.bots.ladder import odds_bot, random_bot, rules_bot
from minetutor.bots.lookahead import champion

__all__ = ["champion", "odds_bot", "random_bot", "rules_bot"]
