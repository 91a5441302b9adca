from tutor.export.pages import write_page


def test_a_page_extends_the_base_and_keeps_any_name_as_text(tmp_path):
    template = tmp_path / "prize.html"
    template.write_text('{% extends "page.html" %}{% block body %}{{ name }}{% endblock %}')
    write_page(tmp_path / "out.html", template, title="A & B", name="<b>王\udc80")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "<title>A &amp; B</title>" in page
    assert "&lt;b&gt;王?" in page
    assert "@page" in page
