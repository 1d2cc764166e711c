"""A table with a column of each further kind, all of which bear on the answer."""

import numpy as np
import pandas as pd

CHANNELS = ("App", "Phone", "Post", "Shop")
WORDS = ("the", "my", "order", "was", "today", "please", "thanks", "again", "parcel", "late", "it", "you")
OPTIONS = {
    "target": "left",
    "features": ["call length", "joined", "channels", "note", "spend"],
    "kinds": {"spend": "log"},
    "hold_out": "random",
}


def truth(rows=600, seed=0):
    """The values behind the cells."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({channel: random.random(rows) < 0.45 for channel in CHANNELS})
    frame["seconds"], frame["days"] = random.integers(20, 4500, rows), random.integers(18_000, 19_500, rows)
    frame["spend"], frame["cancel"] = random.lognormal(4, 1.8, rows).round(2) + 0.01, random.random(rows) < 0.3
    score = (frame.seconds - 2200) / 1500 + (frame.days - 18_750) / 500 + (np.log(frame.spend) - 4) * 0.8
    score += 1.5 * frame.Phone - frame.App + 2 * frame.cancel - 1
    frame["note"] = [" ".join([*random.choice(WORDS, 6), *["cancel"] * each]) for each in frame.cancel]
    return frame.assign(left=random.random(rows) < 1 / (1 + np.exp(-score)))


def clock(seconds):
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def callers(rows=600, seed=0, dates="%d/%m/%Y"):
    true = truth(rows, seed)
    return pd.DataFrame(
        {
            "call length": true.seconds.map(clock),
            "joined": pd.to_datetime(true.days, unit="D").dt.strftime(dates),
            "channels": [", ".join(name for name in CHANNELS if row[name]) or None for _, row in true.iterrows()],
            "note": true.note,
            "spend": true.spend,
            "left": np.where(true.left, "yes", "no"),
        }
    )
