"""Splits as a LiveSplit .lss file."""

from collections.abc import Sequence
from datetime import UTC, datetime
from html import escape

from game.formats.text.clean import printable
from game.rules.inputs import TICKS_PER_SECOND, TURN_TICKS
from game.rules.splits import best_segments, segments

_RUN = """\
<?xml version="1.0" encoding="UTF-8"?>
<Run version="1.7.0">
  <GameIcon/>
  <GameName>Mazerun</GameName>
  <CategoryName>{category}</CategoryName>
  <Offset>00:00:00</Offset>
  <AttemptCount>{attempts}</AttemptCount>
  <AttemptHistory>
{history}  </AttemptHistory>
  <Segments>
{segments}  </Segments>
  <AutoSplitterSettings/>
</Run>
"""
_SEGMENT = """\
    <Segment>
      <Name>{name}</Name>
      <Icon/>
      <SplitTimes><SplitTime name="Personal Best">{split}</SplitTime></SplitTimes>
      <BestSegmentTime>{best}</BestSegmentTime>
      <SegmentHistory>{history}</SegmentHistory>
    </Segment>
"""


def _times(ticks: int, by_turns: bool) -> str:
    """LiveSplit compares real time unless told otherwise, so both clocks get the value."""
    ticks = ticks // TURN_TICKS * TICKS_PER_SECOND if by_turns else ticks
    time = (
        f"{ticks // 360000:02}:{ticks // 6000 % 60:02}:{ticks // 100 % 60:02}.{ticks % 100:02}00000"
    )
    return f"<RealTime>{time}</RealTime><GameTime>{time}</GameTime>"


def _attempt(number: int, date: str, ticks: int | None, by_turns: bool) -> str:
    try:
        moment = datetime.fromisoformat(date).astimezone(UTC)
        started = (
            f' started="{moment:%m/%d}/{moment.year:04} {moment:%H:%M:%S}" isStartedSynced="False"'
        )
    except (ValueError, OverflowError, OSError):
        started = ""
    times = "" if ticks is None else _times(ticks, by_turns)
    return f'    <Attempt id="{number}"{started}>{times}</Attempt>\n'


def write_lss(
    category: str,
    attempts: int,
    names: Sequence[str],
    best: Sequence[int],
    tries: Sequence[tuple[str, Sequence[int], int | None]],
    by_turns: bool = False,
) -> bytes:
    """Each try is its date, the splits that it reached, and its time if it has one.

    LiveSplit knows only times, so by turns a step is written as a second.
    """
    timed = [segments(splits) for _, splits, _ in tries]
    golds = best_segments([best, *(splits for _, splits, _ in tries)])

    def history(index: int) -> str:
        reached = ((number, one[index]) for number, one in enumerate(timed, 1) if index < len(one))
        return "".join(
            f'<Time id="{number}">{_times(ticks, by_turns)}</Time>' for number, ticks in reached
        )

    return _RUN.format(
        category=escape(printable(category)),
        attempts=attempts,
        history="".join(
            _attempt(number, date, ticks, by_turns)
            for number, (date, _, ticks) in enumerate(tries, 1)
        ),
        segments="".join(
            _SEGMENT.format(
                name=escape(printable(name)),
                split=_times(split, by_turns),
                best=_times(gold, by_turns),
                history=history(index),
            )
            for index, (name, split, gold) in enumerate(zip(names, best, golds, strict=False))
        ),
    ).encode()
