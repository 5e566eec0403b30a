"""The window: the board, and beside it the state of the game and the controls."""

from __future__ import annotations

import tkinter as tk
from pathlib import Path
from tkinter import filedialog, ttk
from tkinter.commondialog import Dialog
from typing import Callable

from .. import coach, files
from ..game import Game, Players
from ..session import Session
from . import theme
from .board import BoardView
from .controls import enable, reveal, select
from .moves import MoveList, TopLines
from .setup import Setup
from .sprites import icon

TITLE = "Tic-Tac-Toe"
PANEL_WIDTH, PANEL_HEIGHT = 268, 590
REMARK_HEIGHT, LESSON_HEIGHT = 68, 150
FILE_TYPES = (("Saved games", ".ttt"), ("Smart Game Format", ".sgf"), ("Piskvork", ".psq"))
# Bits of an event's state. Mod1 is Alt, or Command on a Mac.
CONTROL, MOD1, MOD4 = 0x4, 0x8, 0x40

Action = Callable[[], None]


class Window:
    def __init__(self, root: tk.Tk, session: Session, game: Game, players: Players) -> None:
        self._root, self._session = root, session
        self._look = look = theme.Theme(root)
        self._rows = 0  # in the panel
        self._keys: dict[str, Action] = {}
        self._folder = Path()  # of the last file
        self._board_size, self._is_setting_up = (0, 0), True  # as last seen
        self._icons = [icon(size, theme.TILE, *theme.SIDES.values()) for size in (128, 32)]
        root.iconphoto(True, *self._icons)
        root.title(TITLE)

        self._panel = ttk.Frame(root, padding=(look.px(18), look.px(14), look.px(18), look.px(8)),
                                width=look.px(PANEL_WIDTH + 36), height=look.px(PANEL_HEIGHT))
        self._panel.grid_propagate(False)  # so that no message resizes the board
        self._panel.columnconfigure(0, weight=1)
        self._panel.pack(side="right", fill="y")
        self.board = BoardView(root, look, session)
        self.board.pack(fill="both", expand=True)
        self.board.focus_set()
        root.minsize(look.px(PANEL_WIDTH + 36 + 420), look.px(PANEL_HEIGHT))

        self._add_status()
        self._add_actions()
        self._add_coaching()
        self._add_pages()
        self._add_files()
        self._follow(game.after(0), players, is_setting_up=True)
        root.bind("<Key>", self._on_key)

    def refresh(self) -> None:
        session, position = self._session, self._session.position
        if not session.has_started:
            return
        self._follow(position.game.after(0), session.record.players,
                     session.is_fresh and not session.shows_lines)
        self._refresh_status()
        self._refresh_coaching()
        enable(self.undo, session.can_undo)
        enable(self.redo, session.ply < session.last_ply)
        enable(self.hint, session.person_to_move or session.computer_to_move)
        self.hint.configure(text="Move now" if session.computer_to_move else "Hint")
        enable(self.review, session.last_ply)
        select(self.review, session.wants_review)
        select(self.analyse, session.wants_analysis)
        select(self.values, session.wants_values)
        select(self.numbers, self.board.shows_numbers)
        enable(self.numbers, position.game.has_stones)
        enable(self.earlier, session.earlier)
        reveal(self.lines, session.shows_lines)
        self.board.refresh()
        self.moves.refresh()
        self.lines.refresh()

    def open(self, path: Path) -> None:
        try:
            game, players, notes = files.open_game(path)
        except files.FileError as error:
            self._session.notice = str(error)
        else:
            self._session.start(game, players, path.name, f"Opened {path.name}.{notes}")

    def save(self, path: Path) -> None:
        record = self._session.record
        try:
            notes = files.save_game(path, record.end.game, record.players)
        except files.FileError as error:
            self._session.notice = str(error)
        else:
            moves = coach.count(self._session.last_ply, "move")
            self._session.notice = f"Saved {moves} as {path.name}.{notes}"

    def _follow(self, game: Game, players: Players, is_setting_up: bool) -> None:
        """Fit the panel and the window's size to the game, if that has changed."""
        if (game.width, game.height) != self._board_size:
            self._board_size = (game.width, game.height)
            self.board.suit(game, self._root.winfo_screenwidth() - self._look.px(PANEL_WIDTH + 80),
                            self._root.winfo_screenheight() - self._look.px(100))
        self.setup.follow(game, players)
        if is_setting_up != self._is_setting_up:
            self._is_setting_up = is_setting_up
            self._turn_to(self.setup if is_setting_up else self._moves_page)

    def _refresh_status(self) -> None:
        session, position = self._session, self._session.position
        text, fault = coach.headline(session), session.record.fault(session.ply)
        side = position.turn if position.result == "none" else position.result
        colour = theme.TEXT if position.game.has_stones else theme.SIDES.get(side, theme.TEXT)
        self._root.title(f"{text} - {TITLE}")
        self.status.configure(text=text, foreground=theme.GRADES[fault.grade][1]
                              if fault and position.result == "none" else colour)
        self.summary.configure(text=coach.summary(session))
        self.score.configure(text=coach.score(session))

    def _refresh_coaching(self) -> None:
        session, record = self._session, self._session.record
        self.remark.configure(text=coach.remark(session))
        is_listing = bool(self._moves_page.winfo_manager())
        has_lessons = is_listing and any(map(record.fault, range(1, session.last_ply + 1)))
        is_paused = is_listing and session.ply < session.last_ply and not session.person_to_move
        reveal(self._offers, has_lessons or is_paused)
        enable(self.play_on, record.fault(session.ply) or session.ply < session.last_ply)
        enable(self.next_mistake, set(record.own_faults()) - {session.ply})
        reveal(self.next_mistake, has_lessons)
        # Room is kept for the longest remark, so that the list stays put while one steps through.
        self._panel.rowconfigure(self._coaching_row, minsize=self._look.px(
            LESSON_HEIGHT if has_lessons else REMARK_HEIGHT))

    def _add_status(self) -> None:
        self.status = ttk.Label(self._panel, text="Starting...", style="Status.TLabel")
        self.summary = ttk.Label(self._panel, style="Muted.TLabel")
        self.score = ttk.Label(self._panel, style="Muted.TLabel")
        for label in (self.status, self.summary, self.score):
            self._stack(label, above=1)

    def _add_actions(self) -> None:
        session = self._session
        self.new = self._button(self._row(8), "New game", "n", lambda: self.setup.start_game(),
                                "Accent")
        row = self._row()
        self.undo = self._button(row, "Undo", "u", session.undo)
        self.redo = self._button(row, "Redo", "d", session.redo)
        self.hint = self._button(row, "Hint", "h", session.ask_for_hint)
        self.hint.configure(command=self._command(
            lambda: session.move_now() if session.computer_to_move else session.ask_for_hint()))
        row = self._row()
        self.review = self._button(row, "Review", "r", session.review)
        self.analyse = self._button(row, "Analyse", "a", session.toggle_analysis)
        self.values = self._button(row, "Values", "v", session.toggle_values)
        self._keys.update({"m": session.move_now, "escape": session.move_now,
                           "ctrl+z": session.undo, "ctrl+y": session.redo})

    def _add_coaching(self) -> None:
        session, px = self._session, self._look.px
        area = ttk.Frame(self._panel)
        self._coaching_row = self._stack(area, above=12)
        area.columnconfigure(0, weight=1)
        area.rowconfigure(0, weight=1)
        self.remark = ttk.Label(area, wraplength=px(PANEL_WIDTH - 6), anchor="nw")
        self.remark.grid(sticky="nsew")
        self._offers = ttk.Frame(area)
        self._offers.grid(sticky="ew", pady=(px(4), 0))
        self.play_on = self._button(self._offers, "Play on from here", "p", session.play_on,
                                    "Advice")
        self.next_mistake = self._button(self._offers, "Next mistake", "", session.review)
        self._offers.columnconfigure(0, uniform="")
        self._offers.columnconfigure(2, uniform="", weight=0)

    def _add_pages(self) -> None:
        session, px = self._session, self._look.px
        row = self._row(8)
        self._moves_page = page = ttk.Frame(self._panel)
        self.setup = Setup(self._panel, self._look, session, self.board.focus_set)
        self.tabs = {
            page: self._button(row, "Moves", "", lambda: self._turn_to(page), "Quiet"),
            self.setup: self._button(row, "Setup", "", lambda: self._turn_to(self.setup), "Quiet")}
        self._keys["s"] = lambda: self._turn_to(page if self.setup.winfo_manager() else self.setup)
        place = self._stack(page)
        self.setup.grid(row=place, sticky="nsew", pady=(px(6), 0))
        self._panel.rowconfigure(place, weight=1)
        self._turn_to(self.setup)

        self.lines = TopLines(page, self._look, session)
        self.moves = MoveList(page, self._look, session)
        steps = ttk.Frame(page)
        self.lines.grid(row=0, sticky="ew", pady=(0, px(6)))
        self.moves.grid(row=1, sticky="nsew")
        steps.grid(row=2, sticky="ew", pady=(px(4), 0))
        page.columnconfigure(0, weight=1)
        page.rowconfigure(1, weight=1)
        self.steps = [self._button(steps, text, key, action, "Quiet") for text, key, action in (
            ("|\u25c0", "home", lambda: session.go_to(0)),
            ("\u25c0", "prior", lambda: session.go_to(session.ply - 1)),
            ("\u25b6", "next", lambda: session.go_to(session.ply + 1)),
            ("\u25b6|", "end", lambda: session.go_to(session.last_ply)))]
        self.numbers = self._button(steps, "123", "numbersign", self._toggle_numbers, "Quiet")

    def _add_files(self) -> None:
        row = self._row(4)
        self.open_button = self._button(row, "Open...", "", self._ask_to_open, "Quiet")
        self.save_button = self._button(row, "Save...", "", self._ask_to_save, "Quiet")
        self.earlier = self._button(row, "Last game", "l", self._session.bring_back, "Quiet")
        self._keys.update({"ctrl+o": self._ask_to_open, "ctrl+s": self._ask_to_save})

    def _toggle_numbers(self) -> None:
        self.board.shows_numbers = not self.board.shows_numbers

    def _turn_to(self, chosen: ttk.Frame) -> None:
        for page, tab in self.tabs.items():
            select(tab, page is chosen)
            reveal(page, page is chosen)

    def _ask_to_open(self) -> None:
        every_type = ("Games", " ".join(suffix for _, suffix in FILE_TYPES))
        self._ask(filedialog.Open(self._root, title="Open a game",
                                  filetypes=(every_type, ("All files", "*"))), self.open)

    def _ask_to_save(self) -> None:
        self._ask(filedialog.SaveAs(self._root, title="Save the game", filetypes=FILE_TYPES),
                  self.save)

    def _ask(self, dialog: Dialog, use: Callable[[Path], None]) -> None:
        def ask() -> None:
            if name := dialog.show(initialdir=self._folder):
                self._folder = Path(name).parent
                self._session.perform(lambda: use(Path(name)))

        # A dialog runs an event loop, so it must not start inside the handler of a reply.
        self._root.after(0, ask)

    def _on_key(self, event: tk.Event[tk.Misc]) -> None:
        """One binding for all, as Tk's own heed Caps Lock and ignore other modifiers."""
        session, state = self._session, int(event.state)
        key = f"{'ctrl+' if state & CONTROL else ''}{event.keysym.lower()}"
        if key == "ctrl+q":
            self._root.quit()
        elif state & (MOD1 | MOD4):
            pass
        elif key in self._keys:
            session.perform(self._keys[key])
        elif session.position.game.has_numbers and event.char in tuple("123456789") and (
                not state & CONTROL):
            session.perform(lambda: session.play(int(event.char)))

    def _stack(self, widget: tk.Widget, above: int = 6) -> int:
        """Add a widget to the foot of the panel, and return its row."""
        row, self._rows = self._rows, self._rows + 1
        widget.grid(row=row, sticky="nsew", pady=(self._look.px(above), 0))
        return row

    def _row(self, above: int = 6) -> ttk.Frame:
        row = ttk.Frame(self._panel)
        self._stack(row, above)
        return row

    def _button(self, row: ttk.Frame, text: str, key: str, action: Action,
                kind: str = "") -> ttk.Button:
        """Add a button to a row, whose width is shared equally."""
        button = ttk.Button(row, text=text, command=self._command(action),
                            style=f"{kind}.TButton".lstrip("."),
                            underline=text.lower().find(key) if key else -1)
        if column := row.grid_size()[0]:
            row.columnconfigure(column, minsize=self._look.px(6))
            column += 1
        row.columnconfigure(column, weight=1, uniform="row")
        button.grid(row=0, column=column, sticky="ew")
        if key:
            self._keys[key] = action
        return button

    def _command(self, action: Action) -> Action:
        """Keep the keyboard playing after a control was used."""
        def command() -> None:
            self.board.focus_set()
            self._session.perform(action)
        return command
