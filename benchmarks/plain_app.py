"""The peer for the browser benchmark: the same four charts from `st.slider`, `plotly.express` and the textbook loop."""

import os

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn import metrics


@st.cache_data
def load() -> tuple[np.ndarray, np.ndarray]:
    frame = pd.read_csv(os.environ["PLAIN_APP_TABLE"])
    values = frame.drop(columns="outcome").to_numpy()
    return (values - values.mean(axis=0)) / values.std(axis=0), frame["outcome"].to_numpy()


st.set_page_config(layout="wide")
rows, labels = load()
rate = st.slider("Learning rate", 0.01, 2.0, 0.5)

weights, bias, losses = np.zeros(rows.shape[1]), 0.0, []
for _ in range(1000):
    chances = 1 / (1 + np.exp(-(rows @ weights + bias)))
    losses.append(-np.mean(labels * np.log(chances) + (1 - labels) * np.log(1 - chances)))
    weights -= rate * rows.T @ (chances - labels) / len(labels)
    bias -= rate * np.mean(chances - labels)

grid = np.linspace(-3, 3, 100)
shading = 1 / (1 + np.exp(-(weights[0] * grid + weights[1] * grid[:, None] + bias)))
boundary = px.scatter(x=rows[:, 0], y=rows[:, 1], color=labels.astype(str))
boundary.add_contour(x=grid, y=grid, z=shading, opacity=0.4, showscale=False)
false_alarms, caught, _ = metrics.roc_curve(labels, chances)
charts = boundary, px.line(y=losses), px.histogram(x=chances, color=labels), px.line(x=false_alarms, y=caught)
for place, chart in zip(st.columns(2) * 2, charts, strict=True):
    place.plotly_chart(chart.update_layout(title=f"rate {rate:.2f}"), height=330)
