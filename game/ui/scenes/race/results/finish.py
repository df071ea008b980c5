"""The result of a run."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.player.classroom.referee import Access, Meaning
from game.player.playing.attempt_series import Finish
from game.player.playing.ghosts import Ghost, Rival
from game.player.progress.pack_progress import Feat, PackProgress, feat_of, levels_for_feat
from game.player.progress.prizes import won_by
from game.rules.inputs import Category
from game.rules.origin import OriginKind
from game.rules.time_text import show_score
from game.store.levels.cards import Card, LevelCache
from game.store.levels.journey import JOURNEY_CACHE
from game.store.levels.packs import Listing, Pack, Place
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import copy_daily
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.race.play import advice, hud
from game.ui.scenes.race.play.carving import watch
from game.ui.scenes.race.play.practice import ask_where
from game.ui.scenes.race.play.scene import RunScene
from game.ui.scenes.race.results.celebration import CelebratingScene, Celebration, draw_next_medal
from game.ui.scenes.race.results.ending import EndingScene
from game.ui.scenes.race.results.finish_facts import draw_facts, draw_split_row
from game.ui.scenes.race.results.new_hat import new_hat_tile
from game.ui.scenes.race.results.trophy import TrophyScene
from game.ui.scenes.race.watch.route_map import RouteMap
from game.ui.scenes.race.watch.viewer import watch_runs
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Picture,
    Widget,
    columns,
    cut_left,
    grid,
    strip,
)

_PANEL = (372, 576)
_Way = tuple[str, Click, Action]


def _map_box(area: FRect) -> FRect:
    return FRect(GAP, 4 * GAP + 4, area.width - _PANEL[0] - 3 * GAP, area.height - 5 * GAP - 4)


class FinishScene(CelebratingScene):
    """The finish leads with the celebration. The analysis is a key away, and then stays open."""

    repeats = False

    def __init__(self, play: RunScene, finish: Finish) -> None:
        super().__init__(play.app)
        self._play, self._series, self._finish = play, play.series, finish
        self._map = RouteMap(
            play.series.maze,
            finish.replay.style,
            play.series.attempt.events,
            self.app.jobs,
            self.refresh,
        )
        self._classmates: list[Ghost] = []
        cheers = (finish.is_first or finish.is_record) and not self.app.settings.analysis
        self._celebration = Celebration(self.app, finish.medal, cheers)
        self._feat: tuple[Feat, PackProgress] | None = None
        self.theme_wish = play.theme_wish
        self._map.prepare(self.canvas, _map_box(self.canvas.area))
        self._hats = won_by(self.app.progress, [finish.replay], {})
        listing, among = play.source.listing, play.source.among
        levels = levels_for_feat(listing, among) if finish.is_first and listing else []
        if listing and levels:
            cache = JOURNEY_CACHE if listing.pack.place is Place.SHIPPED else LevelCache()
            self.app.jobs.start(
                lambda _: cache.cards(levels, []), partial(self._find_feat, listing.pack)
            )

    def _find_feat(self, pack: Pack, cards: dict[Listing, Card]) -> None:
        self._pack_name, self._feat = pack.title, feat_of(self.app.progress, pack, cards)
        self._hats = won_by(self.app.progress, [self._finish.replay], cards)
        self.refresh()

    def _celebrate(self, feat: Feat, progress: PackProgress) -> None:
        app, play = self.app, self._play
        if feat is Feat.CAMPAIGN:
            app.push(EndingScene(app, progress, play.exit))
        else:
            onward = play.go_on if play.source.leads_to_level else play.exit
            app.push(TrophyScene(app, self._pack_name, progress, onward))

    def update(self, now: float) -> None:
        before, self._classmates = self._classmates, self._play.classmates()
        self.dirty |= self._celebration.update() or bool(before or self._classmates)

    def act(self, action: Action) -> None:
        play = self._play
        others = {Action.STYLE: play.switch_style, Action.COPY: self._copy}
        if action is Action.PLAYER:
            self.app.push(PlayersScene(self.app, then=play.new_player))
        elif action in others:
            others[action]()
        elif action is Action.NEW and not any(one.shortcut is action for one in self.buttons):
            play.go_on()
        else:
            super().act(action)

    @property
    def _daily(self) -> str:
        """Returns the date if this run is that day's result, and otherwise nothing."""
        origin = self._series.origin
        return (
            origin.key
            if origin.kind is OriginKind.DAILY and self._series.category is Category.FIRST_SIGHT
            else ""
        )

    def _copy(self) -> None:
        if self._daily:
            copy_daily(self.app, self._daily)
        else:
            self._play.copy_code()

    def _switch_analysis(self) -> None:
        self.app.preferences.change(analysis=not self.app.settings.analysis)
        self.focus = None

    def layout(self, area: FRect) -> list[Widget]:
        panel = FRect(area.right - _PANEL[0] - GAP, area.centery - _PANEL[1] / 2, *_PANEL)
        box, shown = panel.inflate(-36, -20), self.app.settings.analysis
        if shown:
            top, ways_on = self._analysis(box), strip(box, 372, 100)
        else:
            top, ways_on = self._cheer(box), strip(box, 428, 122)
        switch = FRect(GAP, GAP, 170, 34)
        return [
            Picture(_map_box(area), self._draw_map),
            Picture(panel),
            *top,
            *self._ways_on(ways_on),
            *(
                new_hat_tile(self.app, FRect(2 * GAP, area.bottom - 92 - 82 * at, 340, 74), hat)
                for at, hat in enumerate(self._hats)
            ),
            self.button(
                switch,
                tr("Less") if shown else tr("More"),
                self._switch_analysis,
                Action.LOOK_AROUND,
                size=SMALL + 1,
            ),
        ]

    def _news(self) -> str:
        series, finish = self._series, self._finish
        return advice.on_the_round(series, finish, self.app.classroom) or advice.on_the_rival(
            finish, series.splits()
        )

    def _cheer(self, box: FRect) -> list[Widget]:
        finish, best = self._finish, self._series.history.best
        by_turns = self._series.maze.by_turns
        note = self._news() or ("" if finish.medal else advice.after_the_finish(finish, {}, str))
        return [
            Picture(strip(box, 4, 50), self._draw_name),
            Picture(strip(box, 62, 146), self._celebration.draw_medal),
            Label(
                strip(box, 210, 84),
                show_score(finish.replay.ticks, by_turns),
                HUGE - 8 if by_turns else HUGE + 10,
                align="centre",
                bold=True,
            ),
            Label(
                strip(box, 294, 32), self._verdict(), LARGE, self.theme.accent, "centre", bold=True
            ),
            Picture(
                strip(box, 330, 30),
                partial(draw_next_medal, best, self._series.perfect, by_turns)
                if finish.medal
                else lambda _canvas, _box: None,
            ),
            Label(strip(box, 366, 54), note, BODY - 2, align="centre"),
        ]

    def _analysis(self, box: FRect) -> list[Widget]:
        key = self.app.controls.key_name
        tips = self._news(), advice.after_the_finish(self._finish, self._map.totals, key)
        return [
            Picture(strip(box, 0, 50), self._draw_name),
            Picture(FRect(box.left, box.top + 54, 84, 84), self._celebration.draw_medal),
            Picture(cut_left(strip(box, 52, 88), 100), self._draw_time),
            Picture(strip(box, 144, 92), partial(draw_facts, self._series, self._finish)),
            Picture(strip(box, 238, 44), partial(draw_split_row, self._series, self._finish)),
            Label(strip(box, 286, 82), " ".join(filter(None, tips)), BODY - 3, self.theme.accent),
            *(
                Button(place, *entry, size=SMALL)
                for entry, place in zip(
                    self._tools(), grid(strip(box, -76, 76), 3, 2), strict=False
                )
            ),
        ]

    def _ways_on(self, box: FRect) -> list[Widget]:
        app, play, finish = self.app, self._play, self._finish
        again: _Way = tr("Again"), play.restart, Action.RESTART
        menu: _Way = tr("Menu"), play.exit, Action.BACK
        onward: list[_Way] = (
            [(play.following_label, play.go_on, Action.NEW)] if play.following() else []
        )
        if app.referee.is_on(self._series.maze) and app.classroom.has_leader_run:
            leader: _Way = (
                tr("Race the leader"),
                partial(app.hooks.race_leader, app, play),
                Action.GHOST,
            )
            ways = (
                [again, leader, menu]
                if app.referee.access() is Access.ANY_TRIES
                else [menu, leader, again]
            )
        elif self._feat:
            ways = [
                (tr("Your trophy!"), partial(self._celebrate, *self._feat), Action.NEW),
                again,
                menu,
            ]
        elif self._daily:
            ways = [(tr("Copy your result"), self._copy, Action.COPY), again, menu]
        elif play.source.by_seed or not finish.is_first:
            ways = [again, *onward, menu]
        else:
            ways = [*onward, again, menu]
        places = columns(strip(box, -42, 42), *[1] * (len(ways) - 1), gap=8)
        return [
            self.button(
                strip(box, 0, box.height - 50), *ways[0], size=LARGE, icon="play", first=True
            ),
            *(
                self.button(place, *way, size=BODY - 2)
                for way, place in zip(ways[1:], places, strict=True)
            ),
        ]

    def _tools(self) -> list[tuple[str, Click]]:
        app, series, replay = self.app, self._series, self._finish.replay
        tools: list[tuple[str, Click]] = [
            (tr("Watch"), partial(watch_runs, app, series.maze, [replay])),
            (tr("Practise"), self._practise),
            (tr("Copy code"), self._play.copy_code),
            (tr("Save replay"), partial(app.exports.replay, replay)),
        ]
        if series.history.best:
            tools.append(
                (
                    tr("Save splits"),
                    lambda: app.exports.splits(series.history, series.tries(), series.attempts),
                )
            )
        if not series.maze.level.drawn:
            tools.append((tr("Carving"), partial(watch, app, series.maze.level)))
        return tools

    def _practise(self) -> None:
        ask_where(self.app, self._series.maze, Rival(self._finish.replay, self._series.splits()))

    def _draw_map(self, canvas: Canvas, box: FRect) -> None:
        self._map.draw(canvas, box, self.app.settings.analysis, self._classmates, self.app.now)

    def _draw_name(self, canvas: Canvas, box: FRect) -> None:
        replay = self._finish.replay
        rank = self.app.classroom.rank_of(replay.player)
        if rank and self._series.meaning is Meaning.COUNTS:
            box = box.copy()
            box.width -= canvas.text(
                labels.points(rank.points), box, LARGE, align="right", bold=True
            )
            place = labels.ordinal(rank.rank) if rank.rank else tr("Well run!")
            canvas.text(place, box, HUGE - 8, canvas.theme.accent, bold=True)
        elif self.app.settings.analysis:
            hud.draw_name(canvas, box, replay.level, replay.origin, labels.kind_of_run(replay))
        else:
            canvas.text(tr("Well run!"), box, HEADING, align="centre", bold=True)

    def _verdict(self) -> str:
        return labels.joined(
            labels.medal(self._finish.medal), tr("New record!") if self._finish.is_record else ""
        )

    def _draw_time(self, canvas: Canvas, box: FRect) -> None:
        by_turns = self._series.maze.by_turns
        score = show_score(self._finish.replay.ticks, by_turns)
        canvas.text(score, strip(box, 0, 62), HEADING + 4 if by_turns else HUGE, bold=True)
        canvas.text(self._verdict(), strip(box, 62, 26), BODY, canvas.theme.accent, bold=True)
