"""One pupil's page has all that the teacher can put right for them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key
from game.language import tr
from game.room.model.facts import Pupil, Result
from game.room.teacher import amendments
from game.rules.time_text import show_score
from game.store.assets.shipped_words import stored_title
from game.ui.draw.canvas import BODY, LARGE
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.scenes.room.team_names import team_name
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, rows, strip


def undo_button(projector: Projector, box: FRect) -> list[Widget]:
    if not (what := projector.view.last_change):
        return []
    return [Button(box, tr("Undo: {what}", what=what), projector.host.undo, icon="undo")]


def ask_pupils_name(projector: Projector, then: Callable[[str], object], text: str = "") -> None:
    def accept(typed: str) -> Click:
        if not (name := clean_name(typed)):
            raise MazerunError(tr("Type a name first."))
        known = projector.view.pupils if text else projector.view.members
        if name_key(name) in {name_key(one.name) for one in known} - {name_key(text)}:
            raise MazerunError(tr("There is already a {name} in this class.", name=name))
        return partial(then, name)

    app = projector.app
    app.push(TextEntryScene(app, tr("The pupil's name"), "", {tr("OK"): accept}, text))


def run_text(projector: Projector, run: Result) -> str:
    number = next((one.number for one in projector.view.rounds if one.id == run.round), 0)
    where, time = (
        tr("Round {number}", number=number) if number else stored_title(run.maze),
        show_score(run.ticks, run.turns),
    )
    return labels.joined(where, tr("{time} with a hint", time=time) if run.assisted else time)


def ask_about_run(projector: Projector, run: Result) -> None:
    app, host, name = projector.app, projector.host, projector.view.names.get(run.pupil, "")

    def move(pupil: Pupil) -> None:
        what = tr("Give a run to {name}", name=pupil.name)
        host.put_right(what, partial(amendments.move_run, result_id=run.id, to=pupil.id))

    pick = partial(PickPupilScene, projector, tr("Whose run is it?"), move, run.pupil)
    verb = tr("Show it again") if run.hidden else tr("Hide it")
    hide = partial(amendments.hide_run, result_id=run.id, hidden=not run.hidden)
    choices = (
        Choice(tr("It is another's"), lambda: app.push(pick())),
        Choice(verb, partial(host.put_right, verb, hide)),
        back_choice(),
    )
    app.push(Dialog(app, name, run_text(projector, run), choices))


class PickPupilScene(TeacherPage):
    def __init__(
        self, projector: Projector, question: str, then: Callable[[Pupil], object], but: str = ""
    ) -> None:
        super().__init__(projector)
        self._question, self._then, self._but = question, then, but

    @property
    def heading(self) -> str:
        return self._question

    def _pick(self, pupil: Pupil) -> None:
        self.app.pop()
        self._then(pupil)

    def body(self, box: FRect) -> list[Widget]:
        view = self._projector.view
        others = (one for one in view.members if one.id != self._but)
        # Whoever is meant is most often marked as absent, having come under another name.
        pupils = sorted(others, key=lambda one: one in view.present)
        return [
            Button(place, one.name, partial(self._pick, one), size=BODY - 1)
            for one, place in self.paged(pupils, grid(box, 4, 10, 6))
        ]


class PupilScene(TeacherPage):
    def __init__(self, projector: Projector, pupil_id: str) -> None:
        super().__init__(projector)
        self._id = pupil_id

    @property
    def heading(self) -> str:
        return self._projector.view.names.get(self._id, "")

    def _put_right(
        self, what: str, amend: Callable[..., amendments.Amendment], **more: object
    ) -> None:
        self._projector.host.put_right(what, partial(amend, **{"pupil_id": self._id} | more))

    def _rename(self, name: str) -> None:
        self._put_right(tr("Rename to {name}", name=name), amendments.rename, name=name)

    def _merge(self, other: Pupil) -> None:
        self._put_right(tr("Merge {name}", name=self.heading), amendments.merge, into=other.id)
        self.app.pop()

    def _actions(self, pupil: Pupil) -> list[tuple[str, Click]]:
        projector, view, name = self._projector, self._projector.view, pupil.name
        pick = partial(
            PickPupilScene, projector, tr("Who is {name}?", name=name), self._merge, pupil.id
        )
        hide = tr("Show the name again") if pupil.hidden else tr("Hide the name")
        actions: list[tuple[str, Click]] = [
            (tr("Rename"), partial(ask_pupils_name, projector, self._rename, name)),
            (tr("Merge with another pupil"), lambda: self.app.push(pick())),
            (
                hide,
                partial(self._put_right, hide, amendments.change_pupil, hidden=not pupil.hidden),
            ),
        ]
        if view.school_class.has_list:
            verb = tr("Take off the list") if pupil.listed else tr("Put on the list")
            actions.append(
                (
                    verb,
                    partial(
                        self._put_right, verb, amendments.change_pupil, listed=not pupil.listed
                    ),
                )
            )
        for merged in view.merged.get(pupil.id, [])[:2]:
            verb = tr("Part from {name}", name=merged.name)
            actions.append(
                (
                    verb,
                    partial(
                        self._put_right,
                        verb,
                        amendments.change_pupil,
                        pupil_id=merged.id,
                        same_as="",
                    ),
                )
            )
        return actions + self._in_the_round(pupil)

    def _in_the_round(self, pupil: Pupil) -> list[tuple[str, Click]]:
        view, actions = self._projector.view, list[tuple[str, Click]]()
        if not (round := view.round):
            return []
        amend = partial(self._put_right, lesson=round.lesson, round_id=round.id)
        if round.one_try and (pupil.id in view.tried or name_key(pupil.name) in view.home):
            what = tr("Another try for {name}", name=pupil.name)
            actions.append(
                (
                    tr("Give another try"),
                    partial(self._give_try, partial(amend, what, amendments.another_try)),
                )
            )
        if round.teams and pupil.id in view.team_of:
            team = (view.team_of[pupil.id] + 1) % round.teams
            verb = tr("Move to {team}", team=team_name(team))
            actions.append((verb, partial(amend, verb, amendments.change_team, team=team)))
        return actions

    def _give_try(self, give: Click) -> None:
        give()
        if not self._projector.view.open_round:
            self.app.tell(tr("Reopen the round, so that the try can be had."))

    def body(self, box: FRect) -> list[Widget]:
        projector, view = self._projector, self._projector.view
        if not (pupil := next((one for one in view.pupils if one.id == self._id), None)):
            return []
        left, right = columns(strip(box, 0, 440), 1, 1, gap=36)
        widgets: list[Widget] = [
            Button(place, *action)
            for action, place in zip(self._actions(pupil), rows(left, 8, 46), strict=False)
        ]
        widgets.append(Label(strip(right, 0, 36), tr("Runs in this lesson"), LARGE, bold=True))
        runs = [one for one in reversed(view.results) if one.pupil == pupil.id]
        for run, place in self.paged(runs, rows(strip(right, 44, 0), 8, 42)):
            ask, word = partial(ask_about_run, projector, run), tr("hidden") if run.hidden else ""
            widgets.append(Button(place, run_text(projector, run), ask, detail=word, size=BODY - 1))
        return [*widgets, *undo_button(projector, columns(strip(box, -46, 46), 1, 1, gap=36)[1])]
