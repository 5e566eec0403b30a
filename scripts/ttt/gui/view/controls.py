"""Switches for the state of a control."""

import tkinter as tk
from tkinter import ttk


def enable(button: ttk.Button, condition: object) -> None:
    button.state(["!disabled" if condition else "disabled"])


def select(button: ttk.Button, condition: object) -> None:
    button.state(["selected" if condition else "!selected"])


def reveal(widget: tk.Widget, condition: object) -> None:
    if condition:
        widget.grid()
    else:
        widget.grid_remove()
