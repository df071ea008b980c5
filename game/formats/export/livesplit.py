"""Splits as a LiveSplit .lss file."""

from collections.abc import Sequence
from html import escape

from game.formats.text.clean import printable
from game.rules.splits import SPLIT_NAMES

_RUN = """\
<?xml version="1.0" encoding="UTF-8"?>
<Run version="1.7.0">
  <GameIcon/>
  <GameName>Mazerun</GameName>
  <CategoryName>{category}</CategoryName>
  <Offset>00:00:00</Offset>
  <AttemptCount>{attempts}</AttemptCount>
  <AttemptHistory/>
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
      <SegmentHistory/>
    </Segment>
"""


def _times(ticks: int) -> str:
    """LiveSplit compares real time unless told otherwise, so both clocks get the value."""
    time = (
        f"{ticks // 360000:02}:{ticks // 6000 % 60:02}:{ticks // 100 % 60:02}.{ticks % 100:02}00000"
    )
    return f"<RealTime>{time}</RealTime><GameTime>{time}</GameTime>"


def write_lss(category: str, attempts: int, splits: Sequence[int], golds: Sequence[int]) -> bytes:
    segments = "".join(
        _SEGMENT.format(name=name, split=_times(split), best=_times(gold))
        for name, split, gold in zip(SPLIT_NAMES, splits, golds, strict=True)
    )
    category = escape(printable(category))
    return _RUN.format(category=category, attempts=attempts, segments=segments).encode()
