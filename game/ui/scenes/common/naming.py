"""These dialogs ask for a name, and settle the questions that one can raise."""

from functools import partial

from game.errors import MazerunError
from game.formats.text.clean import clean_name
from game.language import tr, trn
from game.player.classroom.names import as_the_class_spells, may_be_another
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.widgets import Click


def type_name(app: App, then: Click, text: str = "", prompt: str = "") -> None:
    def accept(typed: str) -> Click:
        if not clean_name(typed):
            raise MazerunError(tr("Type a name first."))
        return partial(take_name, app, as_the_class_spells(typed, app.classroom), then, typed=True)

    prompt = prompt or tr("Each name has records of its own.")
    app.push(TextEntryScene(app, tr("Your name"), prompt, {tr("OK"): accept}, text, selected=False))


def take_name(app: App, name: str, then: Click, typed: bool = False) -> None:
    if typed and may_be_another(name, app.classroom):
        ask_if_same_pupil(app, name, then)
    else:
        _become(app, name, then, sure=False)


def add_an_initial(app: App, name: str, then: Click) -> None:
    prompt = tr("Add the first letter of your surname, so that you can be told apart.")
    type_name(app, then, f"{name} ", prompt)


def ask_if_same_pupil(app: App, name: str, then: Click, label: str = "") -> None:
    """`label` is what the class calls that pupil, if the teacher has renamed them."""
    choices = (
        Choice(tr("No, another"), partial(add_an_initial, app, name, then)),
        Choice(tr("Yes, that is me"), partial(_become, app, name, then, sure=True)),
        back_choice(),
    )
    heading = tr("Are you the same {name}?", name=label or name)
    app.push(
        Dialog(
            app,
            heading,
            tr("There is already a {name} in this class.", name=label or name),
            choices,
        )
    )


def _become(app: App, name: str, then: Click, sure: bool) -> None:
    mazes = app.progress.nameless_mazes if name and not app.player else 0
    app.choose_player(name, sure)
    then()
    if mazes and not app.top.timed:
        text = trn(
            "{count} maze was finished here with no name. Was that you?",
            "{count} mazes were finished here with no name. Was that you?",
            mazes,
        )
        choices = (
            Choice(tr("Yes, keep it"), app.progress.claim_nameless),
            Choice(tr("No"), shortcut=Action.BACK),
        )
        app.push(Dialog(app, tr("Keep your progress?"), text, choices))
