"""Colours, fonts and the look of the controls."""

import tkinter as tk
from tkinter import font, ttk

BACKGROUND = "#161a23"
PANEL = "#1e2430"
TILE = "#272e3d"
RAISED = "#333c4f"
LAST_MOVE = "#4a5673"
TEXT = "#e9edf5"
MUTED = "#929db4"
FAINT = "#5b667e"
HINT = "#ffd76a"
SIDES = {"x": "#5cc8ff", "o": "#ff9466"}
VALUES = {"win": "#23684a", "draw": "#4f4a35", "loss": "#6b2c3b"}


def blend(under: str, over: str, share: float) -> str:
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]))
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


def sized(size: int, weight: str = "normal") -> tuple[str, int, str]:
    """The desktop's font, at a size in points or, if negative, in pixels."""
    return font.nametofont("TkDefaultFont").actual("family"), size, weight


def apply(root: tk.Tk) -> None:
    root.configure(background=BACKGROUND)
    for option, colour in (("background", RAISED), ("foreground", TEXT),
                           ("selectBackground", SIDES["x"]), ("selectForeground", BACKGROUND)):
        root.option_add(f"*TCombobox*Listbox.{option}", colour)

    style = ttk.Style(root)
    style.theme_use("clam")
    style.configure(".", background=PANEL, foreground=TEXT, focuscolor=TEXT, bordercolor=PANEL)
    style.configure("Status.TLabel", font=sized(16, "bold"))
    style.configure("Muted.TLabel", foreground=MUTED)
    style.configure("Heading.TLabel", foreground=MUTED, font=sized(8, "bold"))

    def flat(name: str, colour: str, text: str) -> None:
        """Clam's bevel has three colours; giving them the face's makes a control flat."""
        shades = [("disabled", TILE), ("active", blend(colour, TEXT, 0.12)), ("", colour)]
        style.map(name, background=shades, lightcolor=shades, darkcolor=shades, bordercolor=shades,
                  fieldbackground=shades, selectbackground=shades,
                  foreground=[("disabled", FAINT), ("", text)])

    flat("TButton", RAISED, TEXT)
    flat("Accent.TButton", SIDES["x"], BACKGROUND)
    flat("TCombobox", RAISED, TEXT)
    style.configure("TButton", padding=6, width=0)
    style.configure("Accent.TButton", font=sized(10, "bold"), focuscolor=BACKGROUND)
    style.configure("TCombobox", padding=(7, 5), arrowcolor=MUTED)
    style.map("TCombobox", bordercolor=[("focus", MUTED), ("", RAISED)])
    style.configure("TCheckbutton", indicatorsize=14, indicatormargin=(0, 0, 8, 0),
                    indicatorforeground=BACKGROUND, upperbordercolor=FAINT, lowerbordercolor=FAINT)
    style.map("TCheckbutton", background=[("", PANEL)],
              indicatorbackground=[("selected", SIDES["x"]), ("", RAISED)])
