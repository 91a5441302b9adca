"""Web pages that need no other file, no script and no network. Each extends `page.html`."""

from pathlib import Path

from storage import write_atomically
from tutor.i18n import language


def write_page(path: Path, template: Path, *, title: str, **values: object) -> None:
    page = render_page(template, title=title, language=language(), **values)
    write_atomically(path, page.encode("utf-8", "replace"))


def render_page(template: Path, **values: object) -> str:
    """`template` lies beside its feature's code. Values are escaped unless it marks them safe."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(template.name).render(values)
