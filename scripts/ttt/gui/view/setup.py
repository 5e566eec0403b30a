"""The page of the panel that chooses the game and the opponent."""

import tkinter as tk
from dataclasses import replace
from tkinter import ttk
from typing import Callable, Iterable, Optional

from ..game import (EXACT, GOMOKU_K, GOMOKU_SIDE, LEVELS, OTHER, RENJU, RULES, SIDE_LENGTHS,
                    Game, Players)
from ..session import Session
from .controls import reveal
from .theme import Theme

AUTOMATIC, CUSTOM = "auto", "Another board"
GOMOKU = Game(GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K)
PRESETS = {"Tic-tac-toe": Game(3, 3, 3), "4 \u00d7 4": Game(4, 4, 4), "Gomoku": GOMOKU,
           "Gomoku, exactly 5": replace(GOMOKU, rule=EXACT), "Renju": replace(GOMOKU, rule=RENJU)}
OPPONENTS: dict[str, Optional[str]] = {"Another person": None}
OPPONENTS.update((f"Computer, {'level ' * level.isdigit()}{level}", level) for level in LEVELS)
STARTERS = ("You", "The computer")
SECONDS = (AUTOMATIC, "0.2 s", "0.5 s", "1 s", "2 s", "5 s", "10 s", "30 s")


def kind_of(game: Game) -> Game:
    """Only what a preset decides, with k spelled out."""
    k = game.k or min(game.width, game.height, GOMOKU_K)
    return Game(game.width, game.height, k, rule=game.rule)


class Setup(ttk.Frame):
    """The opponent and its time change at once. The rest waits if a game is under way."""

    def __init__(self, parent: tk.Misc, look: Theme, session: Session,
                 on_chosen: Callable[[], None]) -> None:
        super().__init__(parent)
        self._look, self._session, self._on_chosen = look, session, on_chosen
        self._rows: dict[tk.Widget, ttk.Label] = {}
        self._first = "x"
        self._followed: Optional[tuple[Game, Players]] = None
        self.columnconfigure(1, weight=1)

        self.preset = self._choice("Game", [*PRESETS, CUSTOM], self._on_preset)
        self._sizes = ttk.Frame(self)
        self._add_row("Size", self._sizes)
        self.width = self._box(self._sizes, SIDE_LENGTHS, self._on_game)
        self.height = self._box(self._sizes, SIDE_LENGTHS, self._on_game)
        self.width.pack(side="left", fill="x", expand=True)
        ttk.Label(self._sizes, text=" \u00d7 ", style="Muted.TLabel").pack(side="left")
        self.height.pack(side="left", fill="x", expand=True)
        self._goal = ttk.Frame(self)
        self._add_row("In a row", self._goal)
        self.k = self._box(self._goal, [AUTOMATIC, *SIDE_LENGTHS], self._on_game, width=4)
        self.rule = self._box(self._goal, RULES, self._on_rule)
        self.k.pack(side="left", padx=(0, look.px(6)))
        self.rule.pack(side="left", fill="x", expand=True)
        self.opponent = self._choice("Against", OPPONENTS, self._on_opponent)
        self.first = self._choice("First move", (), self._on_first)
        self.side = self._choice("You play", "XO", self._on_first)
        self.seconds = self._choice("Think time", SECONDS, self._on_seconds)
        self.seconds.set(f"{session.seconds:g} s" if session.seconds else AUTOMATIC)

    def follow(self, game: Game, players: Players) -> None:
        """Take over what has changed in the session, and keep choices that are still waiting."""
        if (game, players) == self._followed:
            return
        last_game, last_players = self._followed or (None, None)
        self._followed = (game, players)
        if game != last_game:
            self._first = game.first
            if not last_game or kind_of(game) != kind_of(self.game()):
                self._show_kind(game)
        if not last_players or players.side != last_players.side:
            self.side.set(players.side.upper())
        self.opponent.set(next(name for name in OPPONENTS if OPPONENTS[name] == players.level))
        self._arrange()

    def game(self) -> Game:
        k = None if self.k.get() == AUTOMATIC else int(self.k.get())
        return Game(int(self.width.get()), int(self.height.get()), k, self._first,
                    rule=self.rule.get())

    def players(self) -> Players:
        return Players(OPPONENTS[self.opponent.get()], self.side.get().lower())

    def start_game(self) -> None:
        self._session.start(self.game(), self.players())

    def _show_kind(self, game: Game) -> None:
        kind = kind_of(game)
        self.preset.set(next((name for name in PRESETS if PRESETS[name] == kind), CUSTOM))
        self.width.set(game.width)
        self.height.set(game.height)
        self.k.set(AUTOMATIC if kind == kind_of(replace(game, k=None)) else game.k)
        self.rule.set(game.rule)

    def _arrange(self) -> None:
        """Show only what there is to choose. Black always starts, so stones have no X or O."""
        players, has_marks = self.players(), not self.game().has_stones
        self.first.configure(values=STARTERS if players.level else ("X", "O"))
        self.first.set(STARTERS[self._first != players.side] if players.level
                       else self._first.upper())
        is_custom = self.preset.get() == CUSTOM
        for control, is_shown in ((self._sizes, is_custom), (self._goal, is_custom),
                                  (self.first, players.level or has_marks),
                                  (self.side, players.level and has_marks),
                                  (self.seconds, players.level)):
            reveal(control, is_shown)
            reveal(self._rows[control], is_shown)

    def _on_preset(self) -> None:
        if game := PRESETS.get(self.preset.get()):
            self._show_kind(game)
            self._on_game()

    def _on_rule(self) -> None:
        """Renju is five in a row, so from any other game it moves to its own board."""
        game = self.game()
        if game.rule == RENJU and kind_of(game).k != GOMOKU_K:
            self._show_kind(PRESETS["Renju"])
        self._on_game()

    def _on_first(self) -> None:
        side, choice = self.players().side, self.first.get()
        self._first = dict(zip(STARTERS, (side, OTHER[side]))).get(choice, choice.lower())
        self._on_game()

    def _on_game(self) -> None:
        if self._session.is_fresh:
            self.start_game()
        else:
            self._session.notice = "That applies from the next new game."

    def _on_opponent(self) -> None:
        self._session.set_level(self.players().level)

    def _on_seconds(self) -> None:
        choice = self.seconds.get()
        self._session.seconds = None if choice == AUTOMATIC else float(choice.split()[0])

    def _choice(self, heading: str, options: Iterable[object],
                action: Callable[[], None]) -> ttk.Combobox:
        box = self._box(self, options, action)
        self._add_row(heading, box)
        return box

    def _add_row(self, heading: str, control: tk.Widget) -> None:
        row, px = len(self._rows), self._look.px
        label = self._rows[control] = ttk.Label(self, text=heading, style="Muted.TLabel")
        label.grid(row=row, column=0, sticky="w")
        control.grid(row=row, column=1, sticky="ew", pady=px(2))
        self.columnconfigure(0, minsize=px(84))

    def _box(self, parent: tk.Misc, options: Iterable[object], action: Callable[[], None],
             width: int = 3) -> ttk.Combobox:
        def choose(_: object) -> None:
            self._session.perform(action)
            self._arrange()
            self._on_chosen()

        box = ttk.Combobox(parent, values=[str(option) for option in options], state="readonly",
                           width=width, height=len(OPPONENTS))
        box.bind("<<ComboboxSelected>>", choose)
        return box
