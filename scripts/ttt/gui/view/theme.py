"""Colours, sizes, fonts and the look of the controls."""

import tkinter as tk
from tkinter import font, ttk

from ..game import Game

BACKGROUND = "#161a23"
PANEL = "#1e2430"
TILE = "#272e3d"
RAISED = "#333c4f"
LAST_MOVE = "#4a5673"
TEXT = "#e9edf5"
MUTED = "#929db4"
FAINT = "#5b667e"
ACCENT = "#5cc8ff"
WOOD = "#d2b078"
RULING = "#7a6240"
SIDES = {"x": ACCENT, "o": "#ff9466"}
STONES = {"Black": "#17191e", "White": "#f2f0ea"}
GRADES = {"mistake": ("?", "#f0b13c"), "blunder": ("??", "#ff6b6b")}
# Each meaning has one colour that shows on dark, and one that shows on wood.
ON_DARK = {"win": "#62d99b", "draw": "#c9c4a8", "loss": "#d9808c", "unknown": "#b4a5ff"}
ON_WOOD = {"win": "#0e7a46", "draw": "#6b675c", "loss": "#c02f3c", "unknown": "#2a66b8"}

LINE_HEIGHT, EM = 16.5, 0.855  # of the desktop's font at 96 dpi, and its size as a share of that


def blend(under: str, over: str, share: float) -> str:
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]))
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


def side_colour(game: Game, side: str) -> str:
    return STONES[game.side_name(side)] if game.has_stones else SIDES[side]


class Theme:
    """Every length follows the desktop's font.

    Only the font tells the density: a desktop that sets Xft.dpi leaves `tk scaling` at 96 dpi,
    and there even fonts that are sized in pixels grow.
    """

    def __init__(self, root: tk.Tk) -> None:
        default = font.nametofont("TkDefaultFont")
        self._family = default.actual("family")
        self._scale = max(1, round(4 * default.metrics("linespace") / LINE_HEIGHT) / 4)
        self._growth = EM * font.Font(root, (self._family, -100)).metrics("linespace") / 100
        self._style_controls(root)

    def px(self, length: float) -> int:
        """The pixels that match a length at 96 dpi."""
        return round(length * self._scale)

    def font(self, pixels: float, weight: str = "normal") -> tuple[str, int, str]:
        return self._family, -max(1, round(pixels / self._growth)), weight

    def _style_controls(self, root: tk.Tk) -> None:
        px = self.px
        root.configure(background=BACKGROUND)
        for option, colour in (("background", RAISED), ("foreground", TEXT),
                               ("selectBackground", ACCENT), ("selectForeground", BACKGROUND)):
            root.option_add(f"*TCombobox*Listbox.{option}", colour)

        style = ttk.Style(root)
        style.theme_use("clam")
        # The root style keeps its dark text, which Tk's file dialog writes on white.
        style.configure(".", background=PANEL, focuscolor=TEXT, bordercolor=PANEL)
        style.configure("TLabel", foreground=TEXT)
        style.configure("Status.TLabel", font=self.font(px(21), "bold"))
        style.configure("Muted.TLabel", foreground=MUTED)

        def flat(name: str, colour: str, text: str, chosen: str = "") -> None:
            """Clam's bevel has three colours; giving them the face's makes a control flat."""
            shades = [("disabled", colour if colour == PANEL else TILE),
                      ("selected", chosen or colour), ("active", blend(colour, TEXT, 0.12)),
                      ("", colour)]
            style.map(name, background=shades, lightcolor=shades, darkcolor=shades,
                      bordercolor=shades, fieldbackground=shades, selectbackground=shades,
                      foreground=[("disabled", FAINT), ("selected", TEXT), ("", text)])

        flat("TButton", RAISED, TEXT, chosen=blend(RAISED, ACCENT, 0.4))
        flat("Accent.TButton", ACCENT, BACKGROUND)
        flat("Advice.TButton", ON_DARK["win"], BACKGROUND)
        flat("Quiet.TButton", PANEL, MUTED, chosen=TILE)
        flat("TCombobox", RAISED, TEXT)
        flat("TMenubutton", RAISED, TEXT)
        flat("TScrollbar", RAISED, TEXT)
        style.configure("TButton", padding=px(4), width=0)
        style.configure("Accent.TButton", font=self.font(px(13), "bold"), focuscolor=BACKGROUND)
        style.configure("TCombobox", padding=(px(7), px(3)), arrowcolor=MUTED, arrowsize=px(14))
        style.map("TCombobox", bordercolor=[("focus", MUTED), ("", RAISED)])
        style.configure("TScrollbar", troughcolor=TILE, bordercolor=TILE, arrowcolor=MUTED,
                        gripcount=0, arrowsize=px(12))
        # A box's wheel would change its value, whenever the pointer happened to rest there.
        for wheel in ("<MouseWheel>", "<Option-MouseWheel>", "<Button-4>", "<Button-5>"):
            root.unbind_class("TCombobox", wheel)
