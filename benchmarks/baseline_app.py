"""The plain way to build this app, as the browser benchmark's baseline."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

from svm_explainer.scene.link import read_link

scene = read_link(st.query_params.to_dict())
X, y = scene.points.X, scene.points.y
c = 10 ** st.slider("c", -2.0, 4.0, 1.0)
model = SVC(C=c / len(y), kernel=scene.kernel, gamma=scene.gamma).fit(X, y)
x1, x2 = np.linspace(*scene.window[:2], 60), np.linspace(*scene.window[2:], 60)
figure = go.Figure(go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y))
figure.add_scatter(x=X[model.support_, 0], y=X[model.support_, 1], mode="markers")
if scene.kernel == "linear":
    (w1, w2), b = model.coef_[0], model.intercept_[0]
    for level in (-1, 0, 1):
        figure.add_scatter(x=x1[[0, -1]], y=(level - b - w1 * x1[[0, -1]]) / w2, mode="lines")
else:
    f = model.decision_function(np.dstack(np.meshgrid(x1, x2)).reshape(-1, 2)).reshape(60, 60)
    levels = {"start": -1, "end": 1, "size": 1, "coloring": "lines"}
    figure.add_contour(x=x1, y=x2, z=f, contours=levels, showscale=False)
st.plotly_chart(figure.update_layout(xaxis_range=scene.window[:2], yaxis_range=scene.window[2:]))
