"""Made-up tables. Each takes a size, a noise level from 0 to 1, and a random source."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from logreg.data.numerals import Array


def _plane(points: Array, is_yes: Array, yes: str, no: str) -> pd.DataFrame:
    across, up = points.round(3).T
    return pd.DataFrame({"Across": across, "Up": up, "Group": np.where(is_yes, yes, no)})


def clouds(size: int, noise: float, random: Generator) -> pd.DataFrame:
    is_yes = np.arange(size) % 2 == 0
    stretched = random.normal(size=(size, 2)) @ [[1.0, 0.75], [0.0, 0.65]]
    return _plane(np.outer(is_yes - 0.5, [2.6, 0.2]) + stretched * (0.3 + 3 * noise), is_yes, "east", "west")


def ring(size: int, noise: float, random: Generator) -> pd.DataFrame:
    is_yes = np.arange(size) % 2 == 0
    radius = np.where(is_yes, np.sqrt(random.random(size)), random.uniform(1.5, 2.2, size))
    angle = random.uniform(0, 2 * np.pi, size)
    points = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]
    return _plane(points + random.normal(size=(size, 2)) * noise, is_yes, "centre", "ring")


def moons(size: int, noise: float, random: Generator) -> pd.DataFrame:
    is_yes = np.arange(size) % 2 == 0
    angle = random.uniform(0, np.pi, size)
    arc = np.c_[np.cos(angle) - 0.5, np.sin(angle) - 0.25]
    points = np.where(is_yes[:, None], arc, -arc)
    return _plane(points + random.normal(size=(size, 2)) * noise * 0.8, is_yes, "upper", "lower")


def xor(size: int, noise: float, random: Generator) -> pd.DataFrame:
    points = random.uniform(-2, 2, (size, 2))
    is_yes = points[:, 0] * points[:, 1] > 0
    return _plane(points + random.normal(size=(size, 2)) * noise, is_yes, "matching", "opposite")


def rare_event(size: int, noise: float, random: Generator, share: float) -> pd.DataFrame:
    in_a_million = round(share * 10**6)  # in whole numbers, so that the yes rows are evenly spaced
    is_yes = np.arange(size) * in_a_million % 10**6 < in_a_million
    hidden = np.outer(is_yes, [1.9, 1.5]) + random.normal(size=(size, 2)) * (0.3 + 2.3 * noise)
    return pd.DataFrame(
        {
            "Vibration (mm/s)": (6 + 0.6 * hidden[:, 0]).round(2),
            "Temperature (°C)": (60 + 5 * hidden[:, 1]).round(1),
            "Machine": np.where(is_yes, "faulty", "sound"),
        }
    )


def hours_studied(size: int, noise: float, random: Generator) -> pd.DataFrame:
    hours = random.uniform(0, 10, size).round(1)
    passed = hours + random.logistic(size=size) * 3.5 * noise > 5
    return pd.DataFrame({"Hours studied": hours, "Exam": np.where(passed, "passed", "failed")})
