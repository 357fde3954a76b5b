import pytest

from tests.reports.world import briefing, frame
from umpire.game.words import Refusal
from umpire.reports.renderer import Renderer


def test_an_override_replaces_one_template_and_keeps_the_frame(tmp_path):
    (tmp_path / "notice.txt").write_text("Hear ye! {{ paragraphs[0] }}", encoding="utf-8-sig")
    (tmp_path / "style.css").write_text("p { color: teal }")
    mail = Renderer(frame, tmp_path).notice("News", ["Peace."])
    assert mail.text == "==[ News ]==\n\nHear ye! Peace.\n\n==[ End of News ]==\n"
    assert '<p style="color: teal;">Peace.</p>' in mail.html


def test_an_override_can_change_one_block(tmp_path, board, view):
    (tmp_path / "dispatch.html").write_text(
        '{% extends "built-in/dispatch.html" %}{% block lands %}<p>Long live {{ realm }}!</p>{% endblock %}'
    )
    for kind in ("dispatch", "welcome"):
        html = Renderer(frame, tmp_path).dispatch(board, view, briefing(), kind).html
        assert "Long live Red!" in html and "Your forces" in html and "Your lands" not in html


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notice.txt", b"Hello\n{% if %}", r"notice\.txt, line 2: Expected an expression"),
        ("notice.html", b"\n\n{{ kingdom }}", r"notice\.html, line 3: 'kingdom' is undefined"),
        ("notice.txt", b"{{ 1 / 0 }}", r"notice\.txt, line 1: division by zero"),
        ("notice.txt", b'{% include "_crest.txt" %}', r"notice\.txt, line 1: there is no template called _crest"),
        ("notice.txt", b"caf\xe9", r"notice\.txt: it is not saved as UTF-8"),
        ("notise.txt", b"Hello", r"notise\.txt replaces no template"),
    ],
)
def test_a_broken_override_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=message):
        Renderer(frame, tmp_path).notice("News", ["Peace."])


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="There is no folder"):
        Renderer(frame, tmp_path / "nowhere")


def test_a_template_that_was_changed_or_whose_compiled_form_is_damaged_is_compiled_afresh(tmp_path, monkeypatch):
    own, compiled = tmp_path / "own", tmp_path / "compiled"
    own.mkdir()
    monkeypatch.setattr("sys.pycache_prefix", str(compiled))

    def text():
        return Renderer(frame, own).notice("News", ["Peace."]).text

    for word in "Hark", "Hear":
        (own / "notice.txt").write_text(word + "! {{ paragraphs[0] }}")
        assert f"{word}! Peace." in text()
    kept = list(compiled.rglob("template-*"))
    assert kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:20])
    assert "Hear! Peace." in text()
    monkeypatch.setattr("sys.pycache_prefix", str(own / "notice.txt"))  # where no folder can be made
    assert "Hear! Peace." in text()
