"""What the window says, in words for a child. Nothing here claims more than the engine proved."""

from typing import Iterable

from .analysis import CERTAIN, Line, Reason
from .game import EXACT, FREESTYLE, OTHER, RENJU, Game, Players, Position
from .session import Session
from .study import SECONDS_FOR_VALUES, Advice, Lesson

LEADS = ((750, "far ahead"), (400, "ahead"), (100, "a little ahead"))  # from these scores
PLIES_OF_A_TRAP = 3  # a threat that cannot be met, any answer, and the win


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def names(game: Game, cells: Iterable[int]) -> str:
    *others, last = map(game.cell_name, cells)
    return f"{', '.join(others)} and {last}" if others else last


def own_moves(line: Line) -> int:
    """How many moves the winner of a line needs."""
    return (line.plies + 1) // 2


def forced_win(line: Line) -> str:
    return f"win in {count(own_moves(line), 'move')}" if line.plies else "win by force"


def worth(line: Line, is_brief: bool = False) -> str:
    """A proved value, or else the share of the points that the mover can expect."""
    if line.value == "unknown":
        percent = min(max(round(50 + 50 * line.score / CERTAIN), 1), 99)
        return str(percent) if is_brief else f"{percent}%"
    if is_brief:
        return line.value[0].upper()
    return line.value + (f" in {own_moves(line)}" if line.plies else "")


def headline(session: Session) -> str:
    position, players = session.position, session.record.players
    if session.failure:
        return "No engine"
    if position.result == "draw":
        return "A draw"
    if position.result != "none":
        winner = session.record.scorer(position.result)
        return {"You": "You win!", "Computer": "Computer wins"}.get(winner, f"{winner} wins!")
    if fault := session.record.fault(session.ply):
        return f"A {'big ' * (fault.grade == 'blunder')}mistake"
    if not players.level:
        return f"{position.game.side_name(position.turn)} to move"
    if session.computer_to_move:
        return "Thinking..."
    return "Your move" if session.person_to_move else "Computer's turn"


def summary(session: Session) -> str:
    game, players = session.position.game, session.record.players
    side = f". You are {game.side_name(players.side)}" if players.level else ""
    goal = {FREESTYLE: f"{game.k} in a row", EXACT: f"exactly {game.k}", RENJU: "renju"}[game.rule]
    return f"{game.width} \u00d7 {game.height}, {goal}{side}"


def score(session: Session) -> str:
    first = session.record.players.side if session.record.players.level else "x"
    scorers = map(session.record.scorer, (first, OTHER[first], "draw"))
    counts = {name: session.score[name] for name in scorers}
    return "    ".join(f"{name} {games}" for name, games in counts.items() if any(counts.values()))


def aim(game: Game, reason: Reason, mover: str) -> str:
    """What a move is played to do, or nothing."""
    opponent = game.side_name(OTHER[mover])
    if reason.kind == "fork":
        number = {2: "two", 3: "three"}.get(len(reason.cells), "many")
        return f"make {number} threats at once, at {names(game, reason.cells)}"
    if reason.kind == "threat":
        return f"threaten to win at {names(game, reason.cells)}"
    return {"win": "win the game", "block": f"block {opponent}'s line",
            "parry": f"stop {opponent} from making two threats at once"}.get(reason.kind, "")


def trap(position: Position, advice: Advice) -> str:
    """One threat wins at once only if it would be a foul to block it."""
    line, game = advice.line, position.game
    if (advice.reason.kind, line.value, line.plies) != ("threat", "win", PLIES_OF_A_TRAP):
        return ""
    return (f"{aim(game, advice.reason, position.turn)}, "
            f"where {game.side_name(OTHER[position.turn])} may not play")


def outlook(position: Position, best: Line) -> str:
    leader = position.turn if best.score > 0 else OTHER[position.turn]
    name, other = position.game.side_name(leader), position.game.side_name(OTHER[leader])
    if best.value == "draw":
        return "With best play, the game is a draw."
    if best.value != "unknown":
        return f"{name} can {forced_win(best)}, whatever {other} does."
    return next((f"{name} is {lead}." for least, lead in LEADS if abs(best.score) >= least),
                "The game is about even.")


def hint(position: Position, advice: Advice) -> str:
    why = trap(position, advice) or aim(position.game, advice.reason, position.turn)
    cell = position.game.cell_name(advice.cell)
    words = f"Hint: {cell}, to {why}." if why else f"Hint: {cell} is the best move found."
    return words if advice.reason.kind == "win" else f"{words} {outlook(position, advice.line)}"


def consequence(position: Position, answer: Advice) -> str:
    """The worst that the opponent's best move does."""
    why = aim(position.game, answer.reason, position.turn)
    if answer.line.value == "win" and answer.reason.kind not in ("win", "fork"):
        return trap(position, answer) or forced_win(answer.line)
    if answer.line.value == "draw" and answer.reason.kind in ("threat", "none"):
        return "keep the draw"
    return why or next((f"be {lead}" for least, lead in LEADS if answer.line.score >= least), "")


def lesson(position: Position, players: Players, found: Lesson) -> str:
    def who(side: str) -> str:
        if players.level:
            return "The computer" if players.is_computer(side) else "You"
        return game.side_name(side)

    game, (verdict, merit, answer) = position.game, found
    mover, harm = position.marks[game.moves[-1]], "was a mistake"
    if verdict.grade == "blunder":
        harm = "threw the game away" if verdict.score == -CERTAIN else "let the win slip"
    words = [f"{who(mover)} played {game.cell_name(game.moves[-1])}, which {harm}."]
    if answer:
        what = consequence(position, answer)
        words.append(f"{who(OTHER[mover])} could then play {game.cell_name(answer.cell)}"
                     f"{what and ' and ' + what}.")
    why = aim(game, merit, mover)
    words.append(f"Better was {game.cell_name(verdict.better)}{why and ', to ' + why}.")
    return " ".join(words)


def review(session: Session) -> str:
    whose = " of yours" if session.record.players.level else ""
    if faults := session.record.own_faults():
        return f"The review found {count(len(faults), 'mistake')}{whose}. Look for ? and ??."
    return f"The review found no mistake{whose}."


def values(session: Session) -> str:
    proved, position = session.study.values, session.position
    if proved is None:
        return "Proving values..."
    losses, moves = list(proved.values()).count("loss"), len(session.study.legal_cells)
    if losses == moves:
        return f"Every move loses, if {position.game.side_name(OTHER[position.turn])} plays well."
    if session.study.little_is_proved:
        return (f"Too much can happen to prove {'more' if proved else 'anything'} in "
                f"{SECONDS_FOR_VALUES} seconds, so the numbers are guesses.")
    if position.game.has_stones and 2 * losses > moves:
        return "Every move loses, apart from those marked."
    return f"What each move gives {position.game.side_name(position.turn)} with best play."


def findings(session: Session) -> str:
    study, words = session.study, []
    if session.shows_lines:
        words.append(outlook(study.position, study.lines[0]) if study.lines else "Analysing...")
    if session.wants_values:
        words.append(values(session))
    return " ".join(words)


def rule(session: Session) -> str:
    """What there is to say of the rule just now, if anything."""
    position, game = session.position, session.position.game
    starter = game.side_name(game.first)
    if position.result == "draw" and position.free_cells:
        return f"Every cell that is left is forbidden to {starter}."
    if session.study.forbidden:
        return f"{starter} may not play on a red sign."
    if not session.is_fresh:
        return ""
    return {EXACT: f"A line of exactly {game.k} wins, and a longer one does not.",
            RENJU: f"{starter} goes first, and so may not make two open threes at once, two fours "
                   "at once, or six in a row."}.get(game.rule, "")


def remark(session: Session) -> str:
    """The one thing that is most worth saying now."""
    study, position = session.study, session.position
    if session.failure or session.notice:
        return session.failure or session.notice
    if study.wants_hint:
        return "Looking for a hint..."
    if study.hint and session.person_to_move:
        return hint(position, study.hint)
    if session.wants_review or session.record.fault(session.ply) and not study.lesson:
        return "Going through the game..."
    if study.lesson:
        return lesson(position, session.record.players, study.lesson)
    if position.result == "none" and not session.computer_to_move and (found := findings(session)):
        return found
    if session.record.review:
        return review(session)
    if session.record.players.is_computer(position.result):
        return "Press Review to see what went wrong and try again from there."
    if session.is_fresh and session.earlier:
        return f"{rule(session)} Undo brings the last game back.".strip()
    if session.is_fresh and session.person_to_move:
        return rule(session) or "Click a cell, or use the arrow keys and Space."
    return rule(session)
