"""Tells the artist of faults, and of what happens where no operator can report it."""
import contextlib
import traceback
from collections.abc import Iterator

import bpy

unshown: list[tuple[str, str]] = []  # Messages, with their icons.
latest_fault = ""  # The sidebar shows it until an operator succeeds.


class Fault(Exception):
    """Something that went wrong, in words for the artist."""


def words_for(error: Exception) -> str:
    if isinstance(error, (Fault, OSError)):
        return str(error)
    return (f"Treewright's add-on failed unexpectedly ({type(error).__name__}: {error}). "
            "Blender's console has the details")


def explain(error: Exception) -> str:
    """Gives the words for it, and prints the details of one that is unexpected."""
    if not isinstance(error, (Fault, OSError)):
        traceback.print_exception(type(error), error, error.__traceback__)
    return words_for(error)


def say(message: str, icon: str) -> None:
    print(f"Treewright: {message}")
    if not bpy.app.background:
        unshown.append((message, icon))


def say_fault(error: Exception) -> None:
    global latest_fault
    latest_fault = words_for(error)
    say(explain(error), "ERROR")


@contextlib.contextmanager
def faults_shown() -> Iterator[None]:
    """For timers and handlers. They meet the same fault many times a second, and say it once."""
    try:
        yield
    except Exception as error:
        if words_for(error) != latest_fault:
            say_fault(error)


def show() -> None:
    """Only a timer may call this: a handler runs in the middle of other work."""
    manager = bpy.context.window_manager
    if not unshown or not manager.windows:
        return
    messages = dict(unshown)
    unshown.clear()

    def draw(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
        for message, icon in messages.items():
            menu.layout.label(text=message, icon=icon)

    with bpy.context.temp_override(window=manager.windows[0]):
        manager.popup_menu(draw, title="Treewright")
