"""The window: the board, and beside it the state of the game and the controls."""

import tkinter as tk
from tkinter import ttk
from typing import Callable, Iterable, Optional

from . import theme
from .board_view import BoardView
from .game import LEVELS, SIDE_LENGTHS, Game, Position
from .session import COMPUTER, Session

TITLE = "Tic-Tac-Toe"
OPPONENTS: dict[str, Optional[str]] = {"Another person": None}
OPPONENTS.update((f"Computer, {level}", level) for level in LEVELS)
AUTOMATIC = "auto"


def headline(session: Session, position: Position) -> str:
    if session.failure:
        return "No engine"
    if position.result == "draw":
        return "A draw"
    if not session.level:
        return f"{position.turn.upper()} to move" if session.person_to_move else (
            f"{position.result.upper()} wins!")
    if position.result != "none":
        return "Computer wins" if position.result == COMPUTER else "You win!"
    return "Your move" if session.person_to_move else "Thinking..."


def detail(session: Session, position: Position) -> str:
    if session.failure or session.notice:
        return session.failure or session.notice
    if session.wants_hint:
        return "Looking for a hint..."
    if session.hint and session.person_to_move:
        return "The yellow mark is a hint."
    if session.wants_values and session.person_to_move and not session.values:
        return "Proving values..." if session.values is None else "No value was proved in time."
    game = position.game
    sides = "\nYou are X" if session.level else ""
    return f"{game.width} \u00d7 {game.height}, {game.k} in a row{sides}"


class Window:
    def __init__(self, root: tk.Tk, session: Session, game: Game) -> None:
        self._root, self._session = root, session
        theme.apply(root)
        root.title(TITLE)
        self._panel = ttk.Frame(root, padding=22)
        self._panel.pack(side="right", fill="y")
        self.board = BoardView(root, session)
        self.board.pack(fill="both", expand=True)
        self.board.focus_set()

        self._add_status()
        self._add_actions()
        self._add_settings(game)
        root.bind("<Control-q>", lambda _: root.quit())
        root.update_idletasks()
        root.minsize(self._panel.winfo_reqwidth() + 260, self._panel.winfo_reqheight())

    def refresh(self) -> None:
        session = self._session
        if not (position := session.position):
            return
        text = headline(session, position)
        side = position.turn if position.result == "none" else position.result
        self._root.title(f"{text} - {TITLE}")
        self.status.configure(text=text, foreground=theme.SIDES.get(side, theme.TEXT))
        self.detail.configure(text=detail(session, position))
        self.undo.configure(state="normal" if session.moves_to_undo else "disabled")
        self.hint.configure(state="normal" if session.person_to_move else "disabled")
        self.board.refresh()

    def _add_status(self) -> None:
        # A fixed size, so that no message moves the controls or resizes the board.
        width = self._panel.winfo_pixels("160p")
        area = ttk.Frame(self._panel, width=width, height="72p")
        area.pack_propagate(False)
        area.pack(pady=(8, 0))
        self.status = ttk.Label(area, text="Starting...", style="Status.TLabel")
        self.status.pack(fill="x")
        self.detail = ttk.Label(area, style="Muted.TLabel", wraplength=width)
        self.detail.pack(fill="x", pady=(4, 0))

    def _add_actions(self) -> None:
        self.new = self._button(self._row(), "New game", self._new_game)
        self.new.configure(style="Accent.TButton")
        row = self._row()
        self.undo = self._button(row, "Undo", self._session.undo)
        self.hint = self._button(row, "Hint", self._session.ask_for_hint)

        shown = tk.BooleanVar(self._root)
        self.values = ttk.Checkbutton(
            self._row(above=14), text="Show proved values", underline=12, variable=shown,
            command=self._then_focus_board(lambda: self._session.show_values(shown.get())))
        self._place(self.values)
        self._shortcut("v", self.values.invoke)

    def _add_settings(self, game: Game) -> None:
        opponent = next(name for name, level in OPPONENTS.items() if level == self._session.level)
        self.opponent = self._choice(
            self._row(above=22), "Opponent", OPPONENTS, opponent,
            lambda: self._session.set_level(OPPONENTS[self.opponent.get()]))
        self.first = self._choice(self._row(above=12), "First move", "XO", game.first.upper(),
                                  self._on_rules_chosen)
        row = self._row(above=12)
        self.width = self._choice(row, "Width", SIDE_LENGTHS, game.width, self._on_rules_chosen)
        self.height = self._choice(row, "Height", SIDE_LENGTHS, game.height, self._on_rules_chosen)
        self.k = self._choice(row, "In a row", [AUTOMATIC, *SIDE_LENGTHS], game.k or AUTOMATIC,
                              self._on_rules_chosen)
        ttk.Label(self._panel, text="Click a cell, or use the\narrow keys and Space.",
                  style="Muted.TLabel").pack(side="bottom", fill="x", pady=(16, 8))

    def _new_game(self) -> None:
        k = None if self.k.get() == AUTOMATIC else int(self.k.get())
        self._session.new_game(
            Game(int(self.width.get()), int(self.height.get()), k, self.first.get().lower()))

    def _on_rules_chosen(self) -> None:
        if self._session.moves_to_undo:
            self._session.notice = "That applies from the next new game."
            self.refresh()
        else:
            self._new_game()

    def _row(self, above: int = 8) -> ttk.Frame:
        row = ttk.Frame(self._panel)
        row.pack(fill="x", pady=(above, 0))
        return row

    @staticmethod
    def _place(widget: tk.Widget) -> None:
        """Add a widget to its row, whose width is shared equally."""
        column = widget.master.grid_size()[0]
        if column:
            widget.master.columnconfigure(column, minsize=8)
            column += 1
        widget.master.columnconfigure(column, weight=1, uniform="row")
        widget.grid(row=0, column=column, sticky="ew")

    def _button(self, row: ttk.Frame, text: str, action: Callable[[], None]) -> ttk.Button:
        button = ttk.Button(row, text=text, underline=0, command=self._then_focus_board(action))
        self._place(button)
        self._shortcut(text[0], action)
        return button

    def _choice(self, row: ttk.Frame, heading: str, options: Iterable[object], current: object,
                action: Callable[[], None]) -> ttk.Combobox:
        frame = ttk.Frame(row)
        self._place(frame)
        ttk.Label(frame, text=heading.upper(), style="Heading.TLabel").pack(fill="x", pady=(0, 4))
        box = ttk.Combobox(frame, values=[str(option) for option in options], state="readonly",
                           width=4, height=13)
        box.set(current)
        box.bind("<<ComboboxSelected>>", lambda _: self._then_focus_board(action)())
        box.pack(fill="x")
        return box

    def _shortcut(self, letter: str, action: Callable[[], object]) -> None:
        for key in (letter.lower(), letter.upper()):
            self._root.bind(key, lambda _: action())

    def _then_focus_board(self, action: Callable[[], None]) -> Callable[[], None]:
        """Keep the keyboard playing after a control was used."""
        def command() -> None:
            action()
            self.board.focus_set()
        return command
