"""HTML from templates. Every value is escaped, so users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from logreg.phrases import count, percent, shortened
from logreg.stage.axes import NO, YES

_TEMPLATES = Environment(
    loader=PackageLoader("logreg", ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters |= {"thousands": count, "percent": percent, "shortened": shortened}
_TEMPLATES.globals["CLASS_COLOURS"] = YES, NO


def rendered(path: str, **values: object) -> Markup:
    """`path` leads from the package to a template."""
    return Markup(_TEMPLATES.get_template(path).render(values))
