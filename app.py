"""SVM Explainer. Start it with `streamlit run app.py`."""

import streamlit as st

from pages import PAGES
from svm_explainer.hosts.streamlit import shell
from svm_explainer.hosts.streamlit.routes import routes
from svm_explainer.hosts.streamlit.warmup import warm_up


def main() -> None:
    shell.run(PAGES)


app = st.App(main, routes=routes(PAGES), lifespan=warm_up)
