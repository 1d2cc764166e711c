"""One HTML file that works offline, in which Play and the threshold still move."""

from base64 import b64encode
from html import escape
from pathlib import Path

from logreg.analysis.decision import Decision
from logreg.analysis.diagnosis import diagnose
from logreg.analysis.effects import Effect, column_effects
from logreg.analysis.thresholds import threshold_position
from logreg.model.run import Run
from logreg.stage.assets import PLOTLY_FOLDER, script, stylesheet
from logreg.stage.report import report_scene
from logreg.stage.scene import pack
from logreg.text import report as words
from logreg.text.decisions import assumptions_sentence, value_sentences
from logreg.text.effects import ASSOCIATION_NOTE, effect_sentence

_MOST_EFFECTS = 6
_OFFLINE = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def report_html(
    run: Run, decision: Decision, source: str, with_rows: bool = False, pair: tuple[str, str] | None = None
) -> str:
    """`source` names the table. `with_rows` adds the rows that the boundary picture draws, over the `pair` of columns.

    Users' text goes in escaped, or inside the scene's base64, so none of it can end a tag or a script.
    """
    model, data, here = decision.model, decision.data, Path(__file__)
    effects = column_effects(model, data)
    scene = report_scene(run, decision, pair or (None if with_rows else _telling_pair(effects)), with_rows)
    title = escape(words.title(data))
    headline = value_sentences(decision)[threshold_position(model.settings.threshold)]
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_OFFLINE}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{stylesheet()}{here.with_suffix(".css").read_text("utf-8")}</style>
</head>
<body>
<header>
<h1>{title}</h1>
{_tagged("p", words.task(data, source))}
{_tagged("p", *words.cautions(diagnose(run), model), style="caution")}
</header>
<main>
<noscript>{_tagged("p", headline, assumptions_sentence(decision), words.NO_SCRIPT)}</noscript>
<div id="picture" data-scene="{b64encode(pack(scene)).decode()}"></div>
<h2>What matters most</h2>
<ul>{_tagged("li", *map(effect_sentence, effects[:_MOST_EFFECTS]))}</ul>
{_tagged("p", ASSOCIATION_NOTE, style="aside")}
</main>
<footer>{_tagged("p", words.method(run), words.contents(data, with_rows), style="aside")}</footer>
<script>{(PLOTLY_FOLDER / "plotly.min.js").read_text("utf-8")}</script>
<script type="module">{script(here.with_suffix(".js"))}</script>
</body>
</html>
"""


def _tagged(tag: str, *texts: str, style: str = "") -> str:
    return "\n".join(f'<{tag} class="{style}">{escape(text)}</{tag}>' for text in texts)


def _telling_pair(effects: list[Effect]) -> tuple[str, str] | None:
    """Without dots, the view of all columns at once is a bare gradient. The two that matter most say more."""
    return (effects[0].column.name, effects[1].column.name) if len(effects) > 2 else None
