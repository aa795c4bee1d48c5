from dos_app.hosting.server.conversation import BUNDLE
from tests.browser.harness import Server
from tests.hosting.wire import click, first_buttons, new_buttons, visit
from tests.support import open_session, start


def test_the_hand_and_the_sum_reach_the_page_in_one_message(tmp_path):
    start(open_session(tmp_path)).went_out("ana")
    with Server(tmp_path) as server, visit(server.url) as (socket, _session):
        buttons = first_buttons(socket)
        new_buttons(socket)  # reads whatever else the start has sent
        click(socket, next(key for key, shown in buttons.items() if "'label': '7'" in shown))
        while b"Ana goes to 7" not in (message := socket.recv(30, decode=False)):
            pass
    assert message.startswith(BUNDLE)
    assert b"Ben's hand, 7 points" in message
