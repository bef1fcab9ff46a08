"""Start with `streamlit run streamlit_app.py`."""

import streamlit as st

from nmt.ui import server

if __name__ == "__main__":  # for each run of a page
    server.show()
else:  # once, as the server starts
    app = st.App(__file__, lifespan=server.starting)
