"""An invitation tells the class how to join, and the teacher what to do if nobody can."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.room.links.web.address import USUAL_PORT, JoinAddress
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.web_server import Port, Serving
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE
from game.ui.scenes.room.teacher.board.qr_code import draw_qr_code
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_CODE_HEIGHT, _LAST_PORT = 84, 65535


def short_invitation(projector: Projector) -> str:
    """Returns a line for late-comers."""
    room, address = projector.room, projector.server.address
    if address and not projector.server.is_offline:
        return tr("Join: {address}, code {code}", address=address.url, code=address.code)
    return tr("Join: {folder}", folder=room.launcher or room.folder) if room.is_shared else ""


def invitation(box: FRect, projector: Projector) -> tuple[list[Widget], FRect | None]:
    """Returns the widgets, and the part of the box that is left for the pupils, if any is."""
    server = projector.server
    if server.address and not server.is_offline:
        return _by_address(box, projector, server.address)
    if server.state is Serving.FAILED or server.is_offline:
        return _trouble(box, projector), None
    top, rest = strip(box, 0, 104), strip(box, 112, box.height - 112)
    if server.state is Serving.OFF and projector.room.is_shared:
        how, folder = _way_to_folder(projector.room)
        inside, size = top.inflate(-2 * GAP, -GAP), BODY + 2 if len(folder) > 48 else HEADING
        return [
            Picture(top),
            Label(strip(inside, 0, 34), how, LARGE, align="centre"),
            Label(strip(inside, 36, 56), folder, size, projector.theme.accent, "centre", bold=True),
        ], rest
    return [Picture(top), Label(top, tr("One moment"), LARGE, align="centre")], rest


def _way_to_folder(room: SharedRoom) -> tuple[str, str]:
    if launcher := room.launcher:
        how = tr("To join, open this folder and double-click “{launcher}”", launcher=launcher.name)
        return how, str(launcher.parent)
    return tr("To join, start Mazerun, pick Classroom and find this folder"), str(room.folder)


def _by_address(
    box: FRect, projector: Projector, address: JoinAddress
) -> tuple[list[Widget], FRect | None]:
    theme, room = projector.theme, projector.room
    side = min(box.height - _CODE_HEIGHT - 8, box.width * 0.38)
    left, right = columns(box, box.width - side - GAP, side)
    top = strip(left, 0, 176 if room.is_shared else 116)
    rest = strip(left, top.height + 8, box.height - top.height - 8)
    inside, code = top.inflate(-2 * GAP, -GAP), strip(right, side + 8, box.height - side - 8)
    words = code.inflate(-GAP, _CODE_HEIGHT - 8 - code.height)
    size = HUGE - 10 if len(address.url) <= 30 else HEADING if len(address.url) <= 38 else BODY + 2
    how = tr("Open this address in a browser, or scan the picture")
    widgets: list[Widget] = [
        Picture(top),
        Label(strip(inside, 2, 34), how, LARGE - 2, align="centre"),
        Label(strip(inside, 38, 60), address.url, size, theme.accent, "centre", bold=True),
        Picture(strip(right, 0, side), partial(draw_qr_code, text=str(address))),
        Picture(code),
        Label(strip(words, 0, 24), tr("The lesson's code"), BODY - 1, align="centre"),
        Label(strip(words, 24.5, 54), address.code, HUGE - 6, theme.accent, "centre", bold=True),
    ]
    if room.is_shared:
        how, folder = _way_to_folder(room)
        widgets += [
            Label(strip(inside, 102, 24), how, BODY - 2, theme.muted, "centre"),
            Label(strip(inside, 126.5, 40), folder, BODY, theme.accent, "centre", bold=True),
        ]
    if not projector.view.present and projector.server.state is Serving.UNREACHED:
        advice = _advice(rest, projector, nobody_came(), _for_technician(projector.server.port))
        return [*widgets, *advice], None
    return widgets, rest


def nobody_came() -> str:
    return tr("No other computer has got through yet")


def _for_technician(port: Port) -> str:
    if port.public_url:
        return tr(
            "If pupils have tried, ask your technician whether that address leads to port {port} "
            "of this computer.",
            port=port.number,
        )
    return tr(
        "If pupils have tried, ask your technician to open TCP port {port} in this computer's "
        "firewall, and whether the wifi keeps devices apart.",
        port=port.number,
    )


def _advice(box: FRect, projector: Projector, heading: str, text: str) -> list[Widget]:
    inside, theme = box.inflate(-3 * GAP, -2 * GAP), projector.theme
    instead = (
        tr("The shared folder still works.")
        if projector.room.is_shared
        else tr("Meanwhile you can host a room through a shared folder.")
    )
    lines = strip(inside, 40, min(inside.height - 40, 160))
    return [
        Picture(box),
        Label(strip(inside, 0, 36), heading, LARGE, theme.warning, bold=True),
        Label(lines, f"{text}\n{instead}", BODY + 1),
    ]


def _trouble(box: FRect, projector: Projector) -> list[Widget]:
    server, room = projector.server, projector.room
    heading, why = tr("Browsers cannot join"), server.trouble

    def start(port: int | None = None) -> None:
        server.start(port)
        projector.focus = None

    choices: list[tuple[str, Click]] = [(tr("Try again"), start)]
    if server.is_offline:
        why = tr("This computer has no network address. Connect it to the pupils' network.")
    else:
        other = server.port.number + 1 if server.port.number < _LAST_PORT else USUAL_PORT
        choices.insert(0, (tr("Use port {port}", port=other), partial(start, other)))
    inside = box.inflate(-3 * GAP, -2 * GAP)
    places = columns(strip(inside, 170, 50), 1, 1, 1)
    folder = "\n".join(_way_to_folder(room)) if room.is_shared else ""
    return [
        Picture(box),
        *_advice(strip(box, 0, 180), projector, heading, why),
        *(Button(place, *choice) for choice, place in zip(choices, places, strict=False)),
        Label(strip(inside, 250, 110), folder, LARGE - 2),
    ]
