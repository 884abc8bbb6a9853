"""The Compare page. `streamlit run` first imports this file for the server, and then runs it as the page."""

import streamlit as st

from corefviz.ui import loopback

if __name__ == "__main__":
    from corefviz.ui.workbench.page import draw

    draw("Compare")
else:
    from corefviz.live.warming import warm_up
    from corefviz.ui.workbench.direct import ROUTES

    warm_up()
    app = st.App(__file__, routes=ROUTES, middleware=loopback.MIDDLEWARE, lifespan=loopback.lifespan)
